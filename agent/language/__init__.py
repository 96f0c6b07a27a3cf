"""Reading a renter's message."""
