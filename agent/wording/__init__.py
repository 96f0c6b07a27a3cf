"""Every sentence that a user reads, in Chinese and English.

The catalogue is the TOML files of this folder. The entry `found` of `search.toml` has the key `search.found`, the texts
`found.en` and `found.zh`, and optionally `found.en_one`, which is used when `count` is 1.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Language = Literal["en", "zh"]


@cache
def catalogue() -> dict[str, dict[str, str]]:
    return {
        f"{file.name.removesuffix('.toml')}.{name}": texts
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
        for name, texts in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


@dataclass(frozen=True)
class Wording:
    """The catalogue in one language: `say("search.found", count=3)`."""

    language: Language

    def __call__(self, key: str, /, **values: object) -> str:
        texts = catalogue()[key]
        singular = texts.get(f"{self.language}_one") if values.get("count") == 1 else None
        return (singular or texts[self.language]).format(**values)

    def has(self, key: str) -> bool:
        return key in catalogue()
