from numbers_in_base import NumbersInBase


class NumbersIn(NumbersInBase):
    done = False

    def next(self) -> None:
        if not self.done:
            self.done = True
            self.emit(11)


NumbersIn().run()
