"""The real terminal: xterm-style escape codes out, and keys and mouse reports in."""
