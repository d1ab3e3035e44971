"""What changes a game: load, decide, append."""
