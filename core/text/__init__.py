"""From a publisher's text to words and sentences."""
