"""The commands and programs in a release's manual still run, beside today's examples.

`manual/` has the code blocks of its README, guides and library page. An `sh` block installs, serves
or needs the reader's own files, so it is not run. What a command prints is not promised.
"""

import shlex
import shutil

import pytest

from tests.released.record import EXAMPLES
from tests.released.stored import both_releases
from tests.test_guides import blocks, commands


@both_releases
@pytest.mark.parametrize("page", ["README", "library", "teacher", "scholar", "researcher"])
def test_every_example_still_runs(cli, release, page):
    shutil.copytree(EXAMPLES, "examples")
    examples = blocks(release / "manual" / f"{page}.md")
    assert {kind for kind, _ in examples} & {"console", "python"}
    namespace = {"__name__": "__main__"}
    for kind, code in examples:
        if kind == "python":
            exec(compile(code, page, "exec"), namespace)
        elif kind == "console":
            for command, _ in commands(code):
                run = cli(*shlex.split(command)[1:])
                assert run.status == 0, f"{command}\n{run.err}"
