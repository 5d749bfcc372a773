"""What is asked: the query, its spellings and files, and the constraints that it means."""
