"""Use cases: load a game, decide, append. Also its history, its audit and the work it is owed."""
