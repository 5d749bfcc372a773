"""Rules and facts to ground terms, a set at a time."""
