"""The database, its migrations, the checkpoints and the job queue."""
