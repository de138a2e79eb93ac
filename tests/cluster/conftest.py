import os
from importlib.util import find_spec

# Some need a running `make cluster`, and some the `cluster` extra even to be collected.
collect_ignore = ["flink"] * ("NEWSBEAM_CLUSTER" not in os.environ) + ["test_dask.py"] * (not find_spec("distributed"))
