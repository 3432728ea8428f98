"""Comparing the panel with a plain group chat, on whatever model is configured."""
