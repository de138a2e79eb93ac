"""Where dispatches come from: files and live feeds. Nothing here imports Beam."""
