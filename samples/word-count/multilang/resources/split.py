import re

from split_base import Input, SplitBase

WORD = re.compile(r"\w+(?:'\w+)*")


class Split(SplitBase):
    def process(self, input: Input) -> None:
        for word in WORD.findall(input.line.lower()):
            self.emit(word)


if __name__ == "__main__":
    Split().run()
