"""Retrieve: from constraints to a ranking of the cases."""
