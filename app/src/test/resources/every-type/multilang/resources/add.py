from add_base import AddBase


class Add(AddBase):
    def process(self, input) -> None:
        self.emit(input.n + 60)


Add().run()
