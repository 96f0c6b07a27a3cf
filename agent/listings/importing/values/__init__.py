"""From the text of one cell to a value. Each parser gives `None` for text that it cannot read."""
