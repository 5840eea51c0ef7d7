"""A resizable SDL window, drawn in software, one changed cell at a time."""
