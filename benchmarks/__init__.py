"""Benchmarks. Each compares things measured in the same run, as machines differ."""
