"""Retain: what a cook's verdicts, corrections and ratings teach."""
