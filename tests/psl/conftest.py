import os

from psl.native import store  # noqa: F401

# This process has read it by now. Each child that a test starts would otherwise compile the kernels again.
os.environ.pop("PSL_KERNELS", None)
