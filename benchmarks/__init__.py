"""Speed, memory and accuracy, measured. Run each as `python -m benchmarks.NAME`."""
