"""`/meeting`: an agenda, a thread for notes, and minutes."""
