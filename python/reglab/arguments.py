"""Turns the keyword arguments of `show` and `set` into what <reglab-figure> takes."""

import json
from collections.abc import Collection, Mapping
from importlib.resources import files
from typing import Any, TypedDict
from urllib.parse import quote

STATIC = files("reglab") / "static"


class Entry(TypedDict):
    parameters: list[str]
    takesTable: bool
    asset: str


class Catalogue(TypedDict):
    figures: dict[str, Entry]
    attributes: list[str]


CATALOGUE: Catalogue = json.loads((STATIC / "catalogue.json").read_text("utf-8"))


def entry_of(name: str) -> Entry:
    if name not in CATALOGUE["figures"]:
        raise ValueError(f"There is no figure called {name!r}. The figures are {', '.join(CATALOGUE['figures'])}.")
    return CATALOGUE["figures"][name]


def plain(arguments: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """With `lambda_` as `lambda`, and NumPy's numbers and arrays as Python's."""
    values = {key.removesuffix("_"): value for key, value in arguments.items()}
    for key, value in values.items():
        if key not in known:
            raise TypeError(f"This figure has no {key!r}. It has {', '.join(known)}.")
        try:
            values[key] = json.loads(json.dumps(value, default=lambda array: array.tolist(), allow_nan=False))
        except (AttributeError, ValueError):
            raise ValueError(f"{key} cannot be {value!r}.") from None
    return values


def in_link(value: Any) -> str:
    """As a link writes it, before percent-encoding: `true`, `a,b`, `1,2;3,4` or `penalty=l1&lambda=0.3`."""
    if isinstance(value, dict):
        return "&".join(f"{key.removesuffix('_')}={quote(in_link(each))}" for key, each in value.items())
    if isinstance(value, list):
        return (";" if value and isinstance(value[0], list) else ",").join(map(in_link, value))
    return value if isinstance(value, str) else json.dumps(value)


def as_attribute(key: str, value: Any) -> str:
    if key in ("options", "why") and isinstance(value, list):
        return "|".join(in_link(each).replace("\\", "\\\\").replace("|", "\\|") for each in value)
    return in_link(value)
