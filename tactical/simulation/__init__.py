"""Many battles: workers, reports, explaining, balancing and the chance to win."""
