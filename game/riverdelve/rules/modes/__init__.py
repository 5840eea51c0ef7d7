"""Game modes: which levels there are, and where their stairs lead."""
