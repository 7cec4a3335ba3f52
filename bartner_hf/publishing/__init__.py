"""Model cards, and complete Hub repositories."""
