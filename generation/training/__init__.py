"""Training: the corpus, the examples that the transformer learns from, and the loop of every model."""
