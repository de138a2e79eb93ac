"""Commands that refit the packaged models from corpora that the user names."""
