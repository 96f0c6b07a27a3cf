"""Slack and the command line. Knows no SQL."""
