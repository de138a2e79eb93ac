from importlib.util import find_spec

# These tests need the `cluster` extra even to be collected.
collect_ignore_glob = [] if find_spec("distributed") else ["*.py"]
