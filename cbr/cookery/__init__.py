"""What cooks know: the tables of `cbr/data/`, read for one ontology."""
