"""The files that reference managers and databases export."""
