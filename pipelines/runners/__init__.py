"""Starting a pipeline, on this machine or on a cluster."""
