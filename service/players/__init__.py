"""Players: one token for all of somebody's games, on any number of devices."""
