"""Predicates whose values come from torch modules, as in NeuPSL."""
