"""Files of each supported format, read into documents."""
