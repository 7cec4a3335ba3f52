"""Redaction: what is personal in a text or a record, and the same with placeholders. `step.py` is the way in."""
