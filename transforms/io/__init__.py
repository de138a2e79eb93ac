"""Files, the sources of dispatches, and the store. Nothing here imports Beam, so that reading starts quickly."""
