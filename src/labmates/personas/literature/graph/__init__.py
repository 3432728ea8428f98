"""Papers joined by what they cite and what they discuss."""
