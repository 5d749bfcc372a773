"""The small writer: the paper's Prior Name model, with a checklist and a case to copy from."""
