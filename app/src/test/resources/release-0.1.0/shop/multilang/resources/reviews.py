from reviews_base import ReviewsBase


class Reviews(ReviewsBase):
    def next(self) -> None:
        """Emits what is ready, if anything is. It must not block."""
        # self.emit(review)


if __name__ == "__main__":
    Reviews().run()
