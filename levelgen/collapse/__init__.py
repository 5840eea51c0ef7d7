"""Wave function collapse: a grid in which every small window is one from a sample."""
