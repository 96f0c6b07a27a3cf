"""Reading the vocabulary files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("agent.language.vocabulary") / f"{name}.toml").read_text(encoding="utf-8"))


def phrases_in(entry: str) -> list[str]:
    """The phrases of an entry, which commas or lines separate. "(a|the|) lift" stands for three."""
    written = (phrase.strip() for line in entry.splitlines() for phrase in line.split(","))
    return [spelt.strip() for phrase in written for spelt in _spell_out(phrase) if spelt.strip()]


def _spell_out(phrase: str) -> list[str]:
    before, bracket, rest = phrase.partition("(")
    if not bracket:
        return [phrase]
    choices, _, after = rest.partition(")")
    endings = _spell_out(after)
    return [before + choice + ending for choice in choices.split("|") for ending in endings]
