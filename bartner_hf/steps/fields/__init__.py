"""One answer to each field, from the model's entities and from what a document's layout says."""
