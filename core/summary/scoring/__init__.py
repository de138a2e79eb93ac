"""What each sentence is worth, and which are worth a closer look."""
