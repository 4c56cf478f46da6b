# Isobar keeps this file in step with the drawing. Do not edit it. Checksum 2dec06ff
from typing import Optional

from isobar_multilang import Spout


class Input:
    """One tuple, with a property for each of its fields."""

    def __init__(self, values):
        self._values = values


class ReviewsBase(Spout):
    _input = Input

    def emit(self, review: str) -> None:
        self._send("default", [review])
