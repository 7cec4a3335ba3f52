"""Loading a pipeline, and tagging in bulk."""
