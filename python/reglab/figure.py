"""The public interface. docs/python.md is its manual."""

from typing import Any, Protocol

from IPython.core.getipython import get_ipython
from IPython.display import display

from reglab.arguments import CATALOGUE, STATIC, as_attribute, entry_of, in_link, plain
from reglab.widget import Widget


class Frame(Protocol):
    """A pandas DataFrame."""

    def to_csv(self, *, index: bool) -> str: ...


class Figure:
    """A figure that `show` has drawn. What the reader does to it can be read here, and `set` moves it."""

    def __init__(self, name: str, widget: Widget) -> None:
        self.name = name
        self._widget = widget
        self._drawn_in: int | None = None

    @property
    def state(self) -> dict[str, Any]:
        """Every parameter but a table. Waits for the figure to finish its work."""
        return dict(self._widget.current_report()["state"])

    @property
    def readouts(self) -> dict[str, float]:
        """The numbers shown, at full precision. Waits for the figure to finish its work."""
        return dict(self._widget.current_report()["readouts"])

    def set(self, **values: Any) -> None:
        """Changes parameters; λ is `lambda_`. A bad value changes nothing, and the next reading raises its error."""
        self._widget.request(plain(values, entry_of(self.name)["parameters"]))

    def _ipython_display_(self) -> None:
        """Draws it once in a cell, so that `show` can be a cell's last line."""
        shell = get_ipython()
        cell = shell.execution_count if shell else None
        if cell is None or cell != self._drawn_in:
            display(self._widget)  # type: ignore[no-untyped-call]
        self._drawn_in = cell


def show(name: str, data: Frame | None = None, **arguments: Any) -> Figure:
    """Draws a figure. The arguments are its parameters, `preset`, and attributes such as `hide` or `ask`."""
    entry = entry_of(name)
    if data is not None and not entry["takesTable"]:
        raise TypeError(f"The figure {name} takes no data.")
    if data is not None and not hasattr(data, "to_csv"):
        raise TypeError(f"data must be a pandas DataFrame, not {type(data).__name__}.")

    given = plain(arguments, [*entry["parameters"], "preset", *CATALOGUE["attributes"]])
    attributes = {key: as_attribute(key, given.pop(key)) for key in CATALOGUE["attributes"] if key in given}
    # "Reset" returns to the `state` attribute.
    attributes["state"] = "&".join(filter(None, [attributes.get("state"), in_link(given)]))
    asset = entry["asset"]
    widget = Widget(
        attributes={"name": name, **attributes},
        csv="" if data is None else data.to_csv(index=False),
        assets={asset: (STATIC / f"{asset}.txt").read_text("utf-8")} if asset else {},
    )
    # An attribute's bad value only gets a notice in the figure. Asking for the same values gets their error too.
    given.pop("preset", None)
    widget.request(given)
    figure = Figure(name, widget)
    figure._ipython_display_()
    return figure
