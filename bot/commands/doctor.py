"""`house-agent doctor`"""

import typer

from agent.errors import UserError

SIGNS = {"ok": ("ok  ", "green"), "warning": ("warn", "yellow"), "failure": ("FAIL", "red")}


def doctor() -> None:
    """Check the settings, both tokens, the scopes, the staff channel, the database and the model."""
    from bot.diagnosis import diagnose

    failures = 0
    for finding in diagnose():
        sign, colour = SIGNS[finding.verdict]
        typer.echo(f"{typer.style(sign, fg=colour, bold=True)} {finding.subject}: {finding.text}")
        failures += finding.verdict == "failure"
    if failures:
        raise UserError(f"Checks that failed: {failures}. Each line above says what to fix.")
