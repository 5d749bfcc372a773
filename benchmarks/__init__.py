"""Speed, memory and accuracy, measured. Run each as `python -m benchmarks.NAME`."""

import os
from pathlib import Path

DATA = Path(os.environ.get("SOFTCHEF_DATA", Path(__file__).parents[1].parent / "shared" / "data"))
