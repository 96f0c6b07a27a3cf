"""Slack: thin listeners, pure Block Kit builders, and delivery."""
