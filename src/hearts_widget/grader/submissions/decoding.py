"""Decodes the text files that people save, in whatever encoding."""

from bs4 import UnicodeDammit


def decode(data: bytes, declared: str = "utf-8") -> str:
    """Decode by the byte order mark, or else in the first of these encodings that fits."""
    encodings = [declared, "utf-8", "windows-1252"]
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""
