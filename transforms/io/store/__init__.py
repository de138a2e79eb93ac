"""The store's files. Nothing here imports Beam, so that reading a store starts quickly."""
