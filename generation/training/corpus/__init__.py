"""Read a training corpus and split it, the same way on every machine."""

from generation.training.corpus.entries import SPLITS, Corpus, Entry, Review
from generation.training.corpus.sources import load_corpus
from generation.training.corpus.splitting import split_by_date, split_corpus

__all__ = ["SPLITS", "Corpus", "Entry", "Review", "load_corpus", "split_by_date", "split_corpus"]
