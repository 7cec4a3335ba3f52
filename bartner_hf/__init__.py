"""Flat, nested and discontinuous named entities with a BART pointer model."""
