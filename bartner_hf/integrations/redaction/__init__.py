"""Redaction with a model of its own: `Redactor`, and the input and output of `bartner redact`."""
