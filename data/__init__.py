"""Made-up sample listings, and the seeded generator that writes them."""

from pathlib import Path

SAMPLE_FILE = Path(__file__).with_name("listings.csv")
