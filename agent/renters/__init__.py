"""What is kept about a renter beyond one conversation."""
