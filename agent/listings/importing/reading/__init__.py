"""From a file or a database to a table of text."""
