"""What happens in a conversation. Knows no platform."""
