"""Revise: from a plan to an answer, with edited steps, a title and reasons."""
