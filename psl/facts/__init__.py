"""Predicates and their atoms, held as arrays of interned constants."""
