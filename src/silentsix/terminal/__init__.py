"""The game in a terminal: how it looks, what may be typed, and a client of the table."""
