"""Kept reviews of hands. Each is made when it is first asked for, and a rebuild drops it."""

from sqlalchemy import Column, Integer, Text

from service.store.schema import per_game

reviews = per_game(
    "reviews",
    Column("hand_number", Integer, primary_key=True),
    Column("review", Text, nullable=False),
)
