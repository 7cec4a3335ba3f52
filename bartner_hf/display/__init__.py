"""Shows entities and scores to people: in a terminal, in a notebook, or as a page."""

from .page import View, view

__all__ = ["View", "view"]
