class Unavailable(Exception):
    """The database cannot be used just now. The message is fit for a client and a log."""


class Conflict(Exception):
    """Another writer got there first, and nothing was stored."""


class UnknownSchema(Exception):
    """The database is not one that this release can use."""
