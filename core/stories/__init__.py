"""Finding the stories of a window, and following them from one window to the next."""
