from ..bulk.features import with_entities

__all__ = ["with_entities"]
