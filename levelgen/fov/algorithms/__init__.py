"""The compiled scans. Each module has `scan`, for a fresh view, and `scan_each`, which adds many to one."""
