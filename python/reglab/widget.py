"""What passes between the kernel and the page. web/notebook/widget.ts is the other half."""

import threading
import time
from typing import Any

import anywidget
import traitlets

from reglab.arguments import STATIC

SECONDS_TO_HEAR_FROM_PAGE = 20
SECONDS_BETWEEN_ASKING = 0.5


class Widget(anywidget.AnyWidget):
    _esm = "\n".join((STATIC / name).read_text("utf-8") for name in ("reglab.js", "widget.js"))

    # Set here, once.
    attributes: "traitlets.Dict[str, str]" = traitlets.Dict().tag(sync=True)
    csv = traitlets.Unicode().tag(sync=True)
    assets: "traitlets.Dict[str, str]" = traitlets.Dict().tag(sync=True)
    # Changes that the page has yet to report on, as {number, values}. They wait here while no page is open.
    requests: "traitlets.List[dict[str, Any]]" = traitlets.List().tag(sync=True)

    # What the page last said, kept for after a reload. It sends messages and sets no trait, since ipywidgets would hold
    # back each change until the kernel had answered the one before.
    # {at, done, busy, state, readouts, errors}, where `done` is the number of the last request applied.
    report: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    # A table that the reader has dropped. It may be large, so it is sent only when it changes.
    table = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        # JupyterLab delivers the page's messages on another thread, even while a cell runs.
        self._heard = threading.Condition()
        self._asked = 0
        self._raised = 0
        super().__init__(**traits)
        self.on_msg(self._hear)

    def request(self, values: dict[str, Any]) -> None:
        self._asked += 1
        waiting = [each for each in self.requests if each["number"] > self.report.get("done", 0)]
        self.requests = [*waiting, {"number": self._asked, "values": values}]

    def current_report(self) -> dict[str, Any]:
        """Waits until the page has applied every request. Raises, once, the error of any that it refused."""
        deadline = time.monotonic() + SECONDS_TO_HEAR_FROM_PAGE
        with self._heard:
            while self.report.get("busy") or self._unanswered():
                # ipykernel 7.4 would pass the page's reply to the thread that last wrote to it, which is this one.
                self.comm.__dict__.pop("_reply_subshell_id", None)
                if not self._heard.wait(SECONDS_BETWEEN_ASKING):
                    # An earlier report may be queued behind this very cell.
                    self.send("report")
                if time.monotonic() > deadline and not self.report.get("busy") and self._unanswered():
                    raise RuntimeError(
                        "The figure has not answered. It runs in the browser, so the notebook must be open in one. "
                        "Outside JupyterLab 4.4 or later, read it in a later cell, once the figure has appeared."
                    )
            report: dict[str, Any] = self.report
        for number, message in report["errors"]:
            if number > self._raised:
                self._raised = number
                raise ValueError(message)
        return report

    def _unanswered(self) -> bool:
        return bool(self.report.get("done", 0) < self._asked)

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        with self._heard:
            if "table" in message:
                self.table = message["table"]
            elif message["at"] > self.report.get("at", 0):
                self.report = message
            self._heard.notify_all()
