"""From the bytes of a feed or a file of records to dispatches and rejects."""
