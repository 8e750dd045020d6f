"""Reads what an exported page has packed inside it."""

import binascii
import gzip
import json
import re
from base64 import b64decode
from contextlib import suppress
from html import unescape
from io import BytesIO
from zipfile import ZipFile


def part(path, name):
    return b64decode(re.search(f'id="{name}">([^<]*)', path.read_text("utf-8"))[1])


def unpacked(path, name="match"):
    return json.loads(gzip.decompress(part(path, name)))


def all_text(text):
    """The text with all that is packed in it, however deep: base64, gzip, zip or an iframe."""
    found = [text := unescape(text)]
    for packed in re.findall(r"[A-Za-z0-9+/]{200,}={0,2}", text):
        with suppress(binascii.Error):
            contents = b64decode(packed)
            if contents.startswith(b"PK"):
                archive = ZipFile(BytesIO(contents))
                found += [
                    name + archive.read(name).decode("latin-1") for name in archive.namelist()
                ]
            else:
                contents = gzip.decompress(contents) if contents[:2] == b"\x1f\x8b" else contents
                found.append(all_text(contents.decode("latin-1")))
    return "\n".join(found)
