from score_base import Input, ScoreBase


class Score(ScoreBase):
    def process(self, input: Input) -> None:
        """Handles one tuple, which is acked on return and failed on an exception."""
        # self.emit(stars)


if __name__ == "__main__":
    Score().run()
