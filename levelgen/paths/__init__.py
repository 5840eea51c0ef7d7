"""Ways over a map: single paths, distance maps, flee maps and sound. See docs/paths.md."""
