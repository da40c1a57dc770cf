"""Adapters for virtual tabletops, and readers of roster files."""
