"""The terminal: one person, in a direct conversation."""
