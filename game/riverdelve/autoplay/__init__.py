"""Many turns from one key: explore, travel, run and rest. They use only what the player knows."""
