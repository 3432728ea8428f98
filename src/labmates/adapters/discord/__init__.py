"""Discord, on discord.py: events in, messages out."""
