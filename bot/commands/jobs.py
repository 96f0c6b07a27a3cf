"""`house-agent jobs`"""

from typing import Annotated

import typer

from agent.errors import UserError

jobs = typer.Typer(help="List and retry the jobs that were set aside after three failures.", no_args_is_help=True)


@jobs.command("list")
def list_jobs() -> None:
    """List them, each with the reference of its error in the log."""
    from agent.storage.upkeep import jobs_set_aside
    from bot.settings import open_database

    with open_database() as database, database.read() as connection:
        found = jobs_set_aside(connection)
    lines = (f"{job.id}\t{job.created_at:%Y-%m-%dT%H:%M:%SZ}\t{job.kind}\t{job.lane}\t{job.error}" for job in found)
    typer.echo("\n".join(lines) or "No job is set aside.")


@jobs.command()
def retry(
    ids: Annotated[list[int] | None, typer.Argument(help="Ids from `jobs list`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry every one.")] = False,
) -> None:
    """Put them back in the queue, for the running bot to take."""
    from agent.storage.upkeep import jobs_set_aside, retry_jobs
    from bot.settings import open_database

    if bool(ids) == everything:
        raise UserError("Give the ids of the jobs to retry, or --all.")
    with open_database() as database, database.write() as tx:
        known = {job.id for job in jobs_set_aside(tx)}
        if unknown := set(ids or ()) - known:
            raise UserError(f"No job {min(unknown)} is set aside. See `house-agent jobs list`.")
        retry_jobs(tx, ids or known)
    typer.echo(f"Queued again: {len(set(ids or known))}")
