"""The bot in Slack, over Socket Mode."""
