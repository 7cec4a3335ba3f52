"""Dates, amounts and numbers as real values. What a document leaves in doubt is never guessed."""
