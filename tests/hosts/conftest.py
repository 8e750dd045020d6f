from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from ..browser.conftest import browser, context  # noqa: F401 (fixtures)
from .servers import serving


@pytest.fixture
def serve(tmp_path):
    """Runs `python -m MODULE ...` in the test's folder. "PORT" stands for a free loopback port."""
    with ExitStack() as servers:
        yield lambda *command: servers.enter_context(serving(command, tmp_path))


@pytest.fixture
def page(context):  # noqa: F811
    """A page that cannot leave this machine, so a host that needs the network fails."""
    context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
    return context.new_page()
