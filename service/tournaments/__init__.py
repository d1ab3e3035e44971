"""Duplicate tournaments."""
