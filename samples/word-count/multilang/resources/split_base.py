# Isobar keeps this file in step with the drawing. Do not edit it. Checksum 84ec5f88
from __future__ import annotations

from decimal import Decimal
from typing import Optional

from isobar_multilang import Bolt


class Input:
    """One tuple, with a property for each of its fields."""

    def __init__(self, values):
        self._values = values

    @property
    def line(self) -> str:
        return self._values.get("line")


class SplitBase(Bolt):
    _input = Input

    def emit(self, word: str) -> None:
        self._send("default", [word])
