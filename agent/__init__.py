"""The agent: language, listings, bookings and approvals. Knows nothing of Slack."""
