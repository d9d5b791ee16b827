"""What passes between the kernel and the page. web/notebook/widget.ts is the other half."""

import threading
from typing import Any

import anywidget
import traitlets

from reglab.arguments import STATIC

SECONDS_TO_HEAR_FROM_PAGE = 20


class Widget(anywidget.AnyWidget):
    _esm = "\n".join((STATIC / name).read_text("utf-8") for name in ("reglab.js", "widget.js"))

    # Set here, once.
    attributes = traitlets.Dict[str, str]().tag(sync=True)
    csv = traitlets.Unicode().tag(sync=True)
    assets = traitlets.Dict[str, str]().tag(sync=True)
    # Changes that the page has yet to report on, as {number, values}. They wait here while no page is open.
    requests = traitlets.List[dict[str, Any]]().tag(sync=True)

    # Set by the page: {done, busy, state, readouts, errors}, where `done` is the number of the last request applied.
    report = traitlets.Dict[str, Any]().tag(sync=True)
    # Also set by the page. It is kept out of the report, which is sent at every move, because it may be large.
    table = traitlets.Unicode(None, allow_none=True).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        # JupyterLab delivers the page's messages on another thread, even while a cell runs.
        self._heard = threading.Condition()
        self._asked = 0
        self._raised = 0
        super().__init__(**traits)

    def request(self, values: dict[str, Any]) -> None:
        self._asked += 1
        waiting = [each for each in self.requests if each["number"] > self.report.get("done", 0)]
        self.requests = [*waiting, {"number": self._asked, "values": values}]

    def current_report(self) -> dict[str, Any]:
        """Waits until the page has applied every request. Raises, once, the error of any that it refused."""
        with self._heard:
            while self.report.get("busy") or self.report.get("done", 0) < self._asked:
                if not self._heard.wait(SECONDS_TO_HEAR_FROM_PAGE) and not self.report.get("busy"):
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

    @traitlets.observe("report")
    def _hear(self, _change: object) -> None:
        with self._heard:
            self._heard.notify_all()
