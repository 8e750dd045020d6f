"""Telling the host's listener that a table has changed."""

from collections.abc import Callable


class Announcer:
    def __init__(self) -> None:
        self.listener: Callable[[], None] = lambda: None
        self.last_error: Exception | None = None
        self._is_telling = self._has_news = False

    def tell(self) -> None:
        """A listener that makes a move hears of it afterwards, so calls never pile up."""
        self._has_news = True
        if self._is_telling:
            return
        self._is_telling = True
        try:
            while self._has_news:
                self._has_news = False
                self.listener()
        except Exception as error:
            self.last_error = error
            raise
        finally:
            self._is_telling = False
