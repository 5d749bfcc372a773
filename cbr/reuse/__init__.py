"""Reuse: from a ranking to a plan, which is a case with the changes that make it fit."""
