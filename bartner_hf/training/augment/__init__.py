"""Shows a corpus in other cases, other layouts and other company, anew in each epoch."""
