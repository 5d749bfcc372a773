"""The rule files, and how they are run on the engine."""
