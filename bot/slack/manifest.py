"""The app's manifest, which is the one list of the scopes that the bot needs."""

from pathlib import Path
from typing import Any

import yaml


def load_manifest() -> dict[str, Any]:
    """A wheel has it inside the package, and a checkout at its top."""
    package = Path(__file__).parents[1]
    path = next(path for folder in (package, package.parent) if (path := folder / "manifest.yml").is_file())
    manifest: dict[str, Any] = yaml.safe_load(path.read_text(encoding="utf-8"))
    return manifest


def required_scopes() -> set[str]:
    return set(load_manifest()["oauth_config"]["scopes"]["bot"])
