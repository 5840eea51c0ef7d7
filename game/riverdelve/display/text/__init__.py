"""The display that writes plain lines, for screen readers and for pipes."""
