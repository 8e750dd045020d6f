"""Reads what an exported page has packed inside it."""

import gzip
import json
import re
from base64 import b64decode


def part(path, name):
    return b64decode(re.search(f'id="{name}">([^<]*)', path.read_text("utf-8"))[1])


def unpacked(path, name="match"):
    return json.loads(gzip.decompress(part(path, name)))
