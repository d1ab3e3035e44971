"""The HTTP API: routes, their schemas, credentials and problems."""
