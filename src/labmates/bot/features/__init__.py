"""A folder for each feature, found by its name."""
