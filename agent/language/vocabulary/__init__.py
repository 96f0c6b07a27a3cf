"""The words that the grammar knows. docs/language.md explains the files."""
