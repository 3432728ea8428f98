"""A project's papers: reading, finding and citing them."""
