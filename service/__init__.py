"""A REST server for Hearts. docs/architecture.md lists the few public Python names."""
