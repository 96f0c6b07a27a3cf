"""The flats on offer: their table, the search, and files in and out."""
