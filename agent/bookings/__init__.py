"""Viewings and leases, and their conflicts."""
