import contextlib
import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from handshift.cli.main import main
from training import datasets

FIXTURES = Path(__file__).parent / "fixtures"
pytest_plugins = [f"tests.fixtures.{each.stem}" for each in sorted(FIXTURES.glob("*.py"))]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Keeps the tests, and the processes that they start, out of the user's own ledger."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDSHIFT_STATE", str(folder := tmp_path_factory.mktemp("state")))
        yield folder


@pytest.fixture(scope="session")
def research_data():
    """The module that finds and unpacks the research data; skips the test where that is absent."""
    if not datasets.DATA.is_dir():
        pytest.skip(
            "the research data is not part of the project; set HANDSHIFT_DATA to its folder"
        )
    return datasets


@pytest.fixture
def cli(monkeypatch):
    """Run `handshift ARGUMENTS...` in this process, 80 columns wide."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["handshift", *map(str, arguments)])
        monkeypatch.setenv("COLUMNS", "80")
        out, err = io.StringIO(), io.StringIO()
        with (
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            pytest.raises(SystemExit) as stop,
        ):
            main()
        return Run(stop.value.code or 0, out.getvalue(), err.getvalue())

    return run
