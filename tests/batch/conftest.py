import json
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


class Classroom:
    """A folder with the example class and library, in which `handshift` is run for real."""

    def __init__(self, path):
        self.path = path
        for name in ("essays", "library"):
            shutil.copytree(EXAMPLES / name, path / name)

    def start(self, *arguments):
        command = [sys.executable, "-m", "handshift", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # A suite that was started in the background would pass on its deafness to Ctrl-C.
        listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        return subprocess.Popen(command, cwd=self.path, text=True, preexec_fn=listen, **pipes)

    def run(self, *arguments):
        process = self.start(*arguments)
        out, err = process.communicate(timeout=300)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def records(self, report="report"):
        lines = (self.path / report / "results.jsonl").read_text().splitlines()
        return {record["file"]: record for record in map(json.loads, lines)}

    def files(self, report="report"):
        """The bytes of everything that the report shows."""
        folder = self.path / report
        return {
            path.relative_to(folder).as_posix(): path.read_bytes()
            for path in folder.rglob("*")
            if path.is_file() and ".progress" not in path.parts
        }


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Classroom(tmp_path)


@pytest.fixture(scope="session")
def checked(tmp_path_factory):
    """The example class after one undisturbed run."""
    room = Classroom(tmp_path_factory.mktemp("class"))
    room.outcome = room.run("check", "essays", "--sources", "library", "--jobs", 2)
    assert room.outcome.returncode == 0, room.outcome.stderr
    return room


@pytest.fixture(scope="session")
def unruly(tmp_path_factory):
    """A class with broken files, twin names, other scripts, and markup in names and texts."""
    room = Classroom(tmp_path_factory.mktemp("unruly"))
    essays = room.path / "essays"
    markup = '<script>document.title="broken"</script> </p><img src=x onerror=alert(1)> {{ 7*7 }}'
    first, _, rest = (room.path / "library/thoreau-a-winter-walk.txt").read_text().partition("\n\n")
    shared = first.replace(", ", f", {markup} ", 1)
    chinese = (
        "学而时习之，不亦说乎？有朋自远方来，不亦乐乎？人不知而不愠，不亦君子乎？"
        "吾日三省吾身：为人谋而不忠乎？与朋友交而不信乎？传不习乎？"
    )
    urdu = "UN کے منشور کے مطابق تمام انسان آزاد اور حقوق و عزت کے اعتبار سے برابر پیدا ہوئے ہیں۔"
    for name, text in {
        "a/essay.txt": f"{shared}\n\n{rest}",
        "b/essay.txt": (EXAMPLES / "authors/hardy/the-mayor-of-casterbridge.txt").read_text(),
        '<img src=x onerror="alert(1)">#?%41\x1b[2J.txt': shared,
        "chinese.txt": chinese,
        "urdu.txt": urdu,
        "empty.txt": "",
        "broken.docx": "PK\x03\x04 not really",
        "old.doc": "whatever",
        "photo.jpg": "whatever",
    }.items():
        (essays / name).parent.mkdir(exist_ok=True)
        (essays / name).write_text(text)
    (room.path / "library/thoreau-a-winter-walk.txt").unlink()
    (room.path / "=cmd().txt").write_text("=cmd()|' /C calc'!A0 is all that this says.")
    options = "--sources", "library", "--template", EXAMPLES / "assignment.txt", "--jobs", 2
    room.outcome = room.run("check", "essays", "=cmd().txt", *options)
    return room
