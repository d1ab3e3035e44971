"""Spares the tests' many apps and servers work that a real server does only once."""

from flask import Flask
from sqlalchemy import Engine
from sqlalchemy.util import LRUCache
from werkzeug.routing import Map, Rule


def compile_url_builders_lazily():
    """Compiling `url_for` for every route, which few ever need, is most of an app's start."""
    compiled = Rule._compile_builder

    def lazily(rule, append_unknown):
        return lambda *given, **named: compiled(rule, append_unknown)(*given, **named)

    Rule._compile_builder = lazily


class _Routes(Map):
    """Every app has the same ones, so only the first app's are parsed."""

    def add(self, rule):
        if not any(
            each.rule == rule.rule for each in self._rules_by_endpoint.get(rule.endpoint, ())
        ):
            super().add(rule)


def share_routes(monkeypatch):
    routes = _Routes()

    class App(Flask):
        url_map_class = staticmethod(lambda **_: routes)

    monkeypatch.setattr("service.app.Flask", App)


class _Statements(LRUCache):
    """SQLAlchemy's key starts with an engine's own dialect. Here, those of one kind are alike."""

    def get(self, key):
        return super().get(_of_any_engine(*key))

    def __setitem__(self, key, compiled):
        super().__setitem__(_of_any_engine(*key), compiled)


def _of_any_engine(dialect, *rest):
    return dialect.name, dialect.paramstyle, *rest


def share_compiled_statements(monkeypatch):
    statements, create = _Statements(2000), Engine.__init__

    def create_and_share(engine, *given, **named):
        create(engine, *given, **named)
        engine._compiled_cache = statements

    monkeypatch.setattr(Engine, "__init__", create_and_share)
