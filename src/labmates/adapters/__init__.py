"""Translation between each platform and the bot. Nothing here decides what a feature does."""
