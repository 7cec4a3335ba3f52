"""Doors into other people's tools: an HTTP server, Label Studio, spaCy and Presidio."""
