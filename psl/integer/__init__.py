"""Targets that must be 0 or 1."""
