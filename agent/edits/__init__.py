"""What staff ask of each other about the data: an edit of listings, its undo, and a read of contact details."""
