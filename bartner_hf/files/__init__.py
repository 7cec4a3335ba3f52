"""Bytes to records, and safe writing. Nothing here knows about entities."""
