"""Ground terms to the values of least energy."""
