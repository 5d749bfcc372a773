"""The models that train on a CPU: the paper's, and a small recurrent writer."""
