"""Reglab's figures in a notebook. They are fitted and drawn by the browser; this package only passes values."""

from reglab.figure import Figure, show

__all__ = ["Figure", "show"]
