"""A panel of AI colleagues for Slack, Discord and the terminal."""
