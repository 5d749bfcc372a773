"""Weights from labelled data, and gradients through the optimum."""
