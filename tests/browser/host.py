"""A plain page that shows the bundle, with a real Session behind a stand-in widget model."""

import json
from importlib.resources import files

from hearts_widget.table.session import Session

from .table import Table

PAGE = """<!doctype html><html lang="en"><title>Hearts</title>
<meta name="viewport" content="width=device-width"><body style="margin: 0"><main></main>"""
THEMES = {"light": "", "dark": "--jp-layout-color1: #212121; --jp-ui-font-color0: #fff"}
START = """async ([source, first]) => {
  const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
  const widget = (await import(url)).default;
  let snapshot = first, listeners = [];
  const emit = (name, value) => listeners.forEach(([event, f]) => event === name && f(value));
  const model = {
    get: () => snapshot,
    on: (event, f) => listeners.push([event, f]),
    off: (event, f) => { listeners = listeners.filter(([, other]) => other !== f) },
    send: message => void toPython(message).then(hear),
  };
  window.hear = text => JSON.parse(text).forEach(message => {
    if (message.type === "receipt") return emit("msg:custom", message);
    snapshot = message;
    emit("change:_snapshot");
  });
  window.addView = () => void widget.render({model, el: document.querySelector("main")});
}"""


class Host:
    """Plays the part of Jupyter. While `queue` is a list, the kernel is busy."""

    def __init__(self, page, match=None, **options):
        self.page = page
        self.session = Session(match, **options)
        self.queue = None
        self.heard = []
        self._outbox = []
        self._snapshot = self.session.snapshot()
        self.session.listen(self._note_snapshot)
        page.set_content(PAGE)
        page.expose_function("toPython", self._receive)
        bundle = files("hearts_widget") / "static" / "widget.js"
        page.evaluate(START, [bundle.read_text("utf-8"), self._snapshot])
        self.table = self.add_view()

    @property
    def match(self):
        return self.session.match

    def add_view(self):
        self.page.evaluate("addView()")
        views = self.page.locator(".hearts-widget")
        return Table(views.nth(views.count() - 1))

    def set_theme(self, theme):
        self.page.evaluate("style => document.documentElement.style.cssText = style", THEMES[theme])

    def flush(self):
        """Handles queued messages, and sends the page what calls on the session have changed."""
        queued, self.queue = self.queue or [], None
        for message in queued:
            self._handle(message)
        self.page.evaluate("text => hear(text)", self._take_outbox())

    def _receive(self, message):
        self.heard.append(message["type"])
        if self.queue is None:
            self._handle(message)
        else:
            self.queue.append(message)
        return self._take_outbox()

    def _handle(self, message):
        receipt = self.session.handle(message)
        self._outbox.append(receipt)

    def _note_snapshot(self):
        if (snapshot := self.session.snapshot()) != self._snapshot:
            self._snapshot = snapshot
            self._outbox.append(snapshot)

    def _take_outbox(self):
        messages, self._outbox = self._outbox, []
        return json.dumps(messages)
