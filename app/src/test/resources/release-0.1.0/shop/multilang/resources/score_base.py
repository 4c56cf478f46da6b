# Isobar keeps this file in step with the drawing. Do not edit it. Checksum 8f205303
from typing import Optional

from isobar_multilang import Bolt


class Input:
    """One tuple, with a property for each of its fields."""

    def __init__(self, values):
        self._values = values

    @property
    def review(self) -> str:
        return self._values.get("review")


class ScoreBase(Bolt):
    _input = Input

    def emit(self, stars: int) -> None:
        self._send("default", [stars])
