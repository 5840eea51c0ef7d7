"""The countryside in perspective, drawn on the CPU from nested levels of detail."""
