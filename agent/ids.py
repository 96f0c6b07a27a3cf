"""Ids that people read out and type."""

import secrets

# No 0, O, 1, I or L. Ten of these give 10^15 ids, so they can be drawn without asking the database.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_id(prefix: str) -> str:
    return f"{prefix}-{''.join(secrets.choice(ALPHABET) for _ in range(10))}"
