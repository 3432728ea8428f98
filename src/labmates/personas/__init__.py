"""How one persona thinks. Knows no chat."""
