"""Errors and warnings."""

import warnings
from collections.abc import Iterable

Notice = tuple[str, str, dict[str, str]]


class _Coded(Exception):
    code: str
    facts: dict[str, str]

    def __init__(self, text: str, code: str = "bad_value", facts: dict[str, str] | None = None) -> None:
        super().__init__(text)
        self.code = code
        self.facts = facts or {}


class Error(_Coded, ValueError):
    """Something that the caller can mend. `code` names its kind, such as "off_map", and `facts` has the details."""

    __module__ = "gridpath"


class FileError(OSError, Error):
    """A file cannot be read or written."""

    __module__ = "gridpath"


class PathWarning(_Coded, UserWarning):
    """An answer was given, but perhaps not the one meant. It has a `code` and `facts`, as an `Error` does."""

    __module__ = "gridpath"


def error_of(text: str, code: str, facts: dict[str, str]) -> Error:
    error = FileError(text) if code == "file" else Error(text)
    error.code, error.facts = code, facts
    return error


def warn(notices: Iterable[Notice], depth: int = 1) -> None:
    """`depth` is how many of the package's own functions lie between this and the user's line."""
    for notice in notices:
        warnings.warn(PathWarning(*notice), stacklevel=depth + 2)
