"""Recipes, features and the trainer."""
