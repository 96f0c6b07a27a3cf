"""Made-up sample listings, and the seeded generator that writes them."""
