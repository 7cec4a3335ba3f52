from ..bulk.ray_data import RayTagger

__all__ = ["RayTagger"]
