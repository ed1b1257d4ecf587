"""The servers and clients that the load benchmark is made of."""
