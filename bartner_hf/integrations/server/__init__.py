"""`bartner serve`: the routes, the queue that batches their texts, and the page."""
