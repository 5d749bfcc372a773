"""One program on the workers of a Dask cluster."""
