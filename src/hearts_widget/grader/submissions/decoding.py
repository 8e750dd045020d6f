"""Text from the files that people save."""

from bs4 import UnicodeDammit


def decode(data: bytes, declared: str = "utf-8") -> str:
    """By its byte order mark, or else in the first of these encodings that fits."""
    encodings = [declared, "utf-8", "windows-1252"]
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""
