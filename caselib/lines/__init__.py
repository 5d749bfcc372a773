"""Ingredient lines: their amounts, units and foods."""
