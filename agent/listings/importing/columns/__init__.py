"""What each column of a table means, and how to read it."""
