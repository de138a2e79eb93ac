"""From a story's dispatches to its summary: split, score, cluster, select, order."""
