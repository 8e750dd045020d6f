"""Runs a private JupyterLab and drives notebooks in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat

from .processes import stop
from .table import Table

STARTUP_SECONDS = 120
PANEL = "jupyterapp.shell.currentWidget"
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def running_lab(folder):
    """Yields a Lab on a free loopback port that keeps all its files under `folder`."""
    for plugin, values in SETTINGS.items():
        file = folder / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    (folder / "notebooks").mkdir()
    places = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
        "HEARTS_WIDGET_HOME": "home",
    }
    environment = os.environ | {name: str(folder / place) for name, place in places.items()}
    environment["JUPYTER_TOKEN"] = secrets.token_hex()
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"),
        "--LabApp.extension_manager=readonly",
    ]
    log = folder / "lab.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder / "notebooks", env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not list(folder.glob("runtime/jpserver-*-open.html")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.1)
        details = json.loads(next(folder.glob("runtime/jpserver-*.json")).read_text())
        yield Lab(details["url"], environment["JUPYTER_TOKEN"], folder)
    finally:
        stop(server)


class Lab:
    def __init__(self, url, token, folder):
        self.url, self.token, self.folder = url, token, folder

    def open(self, page, *cells):
        """Opens a new notebook of these cells. A page that already shows Lab is not reloaded."""
        name = f"hearts-{secrets.token_hex(2)}"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
            metadata={"kernelspec": kernel},
        )
        nbformat.write(notebook, self.folder / "notebooks" / f"{name}.ipynb")
        if page.url.startswith(self.url):
            Notebook(page).command("docmanager:open", path=f"{name}.ipynb")
        else:
            page.goto(f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        return Notebook(page).ready()

    def stop_kernels(self, client):
        headers = {"Authorization": f"token {self.token}"}
        for session in client.get(f"{self.url}api/sessions", headers=headers).json():
            client.delete(f"{self.url}api/sessions/{session['id']}", headers=headers)


class Notebook:
    def __init__(self, page):
        self.page = page

    def ready(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.status === 'idle' && {kernel}.connectionStatus === 'connected'", polling=100
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self

    def close(self):
        """Closes the notebook without saving, and any dialog about its kernel."""
        self.panel("dispose()")
        while self.page.locator(".jp-Dialog").count():
            self.page.keyboard.press("Escape")

    def panel(self, expression):
        """Evaluates JavaScript that follows `panel.`, where that is Lab's NotebookPanel."""
        return self.page.evaluate(f"{PANEL}.{expression}")

    def command(self, name, **arguments):
        script = "async ([name, args]) => void await jupyterapp.commands.execute(name, args)"
        self.page.evaluate(script, [name, arguments])

    def run(self, cell):
        self.panel(f"content.activeCellIndex = {cell}")
        self.command("notebook:run-cell")

    def evaluate(self, expression):
        """The repr of a Python expression in the notebook's kernel."""
        request = json.dumps({"code": "", "silent": True, "user_expressions": {"it": expression}})
        reply = self.panel(f"sessionContext.session.kernel.requestExecute({request}).done")
        value = reply["content"]["user_expressions"]["it"]
        assert value["status"] == "ok", value
        return value["data"]["text/plain"]

    def restart_kernel(self):
        self.panel("sessionContext.restartKernel()")
        self.ready()

    def crash_kernel(self):
        request = json.dumps({"code": "import os; os._exit(1)"})
        self.panel(f"sessionContext.session.kernel.requestExecute({request}).done.catch(() => 0)")

    def shut_down_kernel(self):
        self.panel("sessionContext.shutdown()")

    def table(self, cell, nth=0):
        output = self.page.locator(".jp-Notebook .jp-CodeCell").nth(cell)
        return Table(output.locator(".hearts-widget").nth(nth))
