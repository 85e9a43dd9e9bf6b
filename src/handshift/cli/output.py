"""The lines that every command writes in the same way."""

import json
import sys
from collections.abc import Mapping

from handshift.report.terminal import printable


def complain(problem: object) -> None:
    """One line on standard error."""
    print(printable(problem), file=sys.stderr)


def print_json(record: Mapping[str, object]) -> None:
    """One object on one line, in ASCII so that it survives any terminal and encoding."""
    print(json.dumps(record, allow_nan=False), flush=True)
