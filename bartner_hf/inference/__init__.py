"""Resumable tagging of many documents, in this process or on Ray."""
