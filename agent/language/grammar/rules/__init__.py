"""The rules that join neighbouring tokens. `table.py` puts them in order, and `engine.py` applies them."""
