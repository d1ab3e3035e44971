"""Webhooks: signed messages to an integrator's server."""
