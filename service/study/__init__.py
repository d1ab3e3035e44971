"""Study: hand search, reviews and habits."""
