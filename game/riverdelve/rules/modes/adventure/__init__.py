"""The adventure: from the village, up the river and through each delve."""
