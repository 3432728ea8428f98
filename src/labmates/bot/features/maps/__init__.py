"""`/map`: a picture of a discussion, and a page on which to explore it."""
