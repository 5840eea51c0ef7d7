"""The compiled scans. Each module has `scan`, for one viewer, and `scan_each`, for many."""
