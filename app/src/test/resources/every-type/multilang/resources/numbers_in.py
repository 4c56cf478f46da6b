from numbers_in_base import NumbersInBase


class NumbersIn(NumbersInBase):
    def next(self) -> None:
        self.emit(11)


NumbersIn().run()
