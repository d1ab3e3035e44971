"""Pools: quick match and ratings."""
