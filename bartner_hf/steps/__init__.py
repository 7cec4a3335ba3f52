"""From documents to documents: what is done with entities once they are found."""
