"""Counts the things that tagged documents name."""
