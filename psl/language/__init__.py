"""Rules: their syntax trees, the operators that build them, and the parser."""
