"""How quickly the app starts and answers with a large class, and what an upload costs in memory.

Times are from sending a request to its last byte. The server's CPU time stands beside each, since
only that means anything on a busy machine. It needs Linux.
"""

import argparse
import html
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.check.speed import is_readable, write_class
from benchmarks.measure import HANDSHIFT, print_table
from training.datasets import unpacked

REPEATS, SOURCES, UPLOAD_MEGABYTES = 10, 100, 500


class App:
    def __init__(self, process: subprocess.Popen[str], client: httpx.Client) -> None:
        assert process.stdout
        link = process.stdout.readline().split()[-1]
        self.process, self.client = psutil.Process(process.pid), client
        client.base_url = client.headers["Origin"] = link.partition("/?")[0]
        client.get(link, follow_redirects=True).raise_for_status()

    def get(self, url: str) -> str:
        return self.client.get(url).raise_for_status().text

    def post(self, url: str, **body: object) -> Any:
        return self.client.post(url, json=body).raise_for_status().json()

    def upload(self, url: str, role: str, content: bytes | Iterator[bytes]) -> int:
        query = {"role": role, "name": f"{role}.zip"}
        answer = self.client.post(f"{url}/upload", params=query, content=content)
        return int(answer.raise_for_status().json()["number"])

    def check(self, folder: Path) -> str:
        url = self.post("/work", kind="check")["url"]
        roles = "essays", "sources"
        uploads = [self.upload(url, each, (folder / f"{each}.zip").read_bytes()) for each in roles]
        return str(self.post(f"{url}/start", uploads=uploads)["go"])

    def progress(self, url: str) -> Any:
        return json.loads(self.get(f"{url}/progress"))

    def cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def settle(self) -> None:
        """Wait until it has loaded what it loads while a person reads the page."""
        before = None
        while before != (before := self.cpu()):
            time.sleep(2)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1000

    def timed(self, step: Callable[[], object], repeats: int = REPEATS) -> list[str]:
        walls, cpus = [], []
        for _ in range(repeats):
            started, cpu = time.perf_counter(), self.cpu()
            step()
            walls.append(time.perf_counter() - started)
            cpus.append(self.cpu() - cpu)
        figures = statistics.median(walls), max(walls), statistics.median(cpus), max(cpus)
        return [f"{1000 * each:.0f} ms" for each in figures]


@contextmanager
def serving(data: Path) -> Iterator[App]:
    command = [*HANDSHIFT, "serve", "--no-browser", "--port", "0", "--data", str(data)]
    with httpx.Client(timeout=120, trust_env=False) as client:
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                app = App(process, client)
                seconds = time.perf_counter() - started
                print(f"The first page: {seconds:.2f} s, {app.cpu():.2f} s of CPU\n")
                yield app
            finally:
                process.terminate()


def write_downloads(folder: Path, essays: int) -> None:
    (folder / "sources").mkdir()
    originals = sorted((unpacked("reuse/pan13-train") / "pan13-train/src").iterdir())
    chosen = islice(filter(is_readable, originals), SOURCES)
    sources = [Path(shutil.copy(each, folder / "sources")) for each in chosen]
    write_class(folder / "essays", essays, sources)
    for name in ("essays", "sources"):
        shutil.make_archive(str(folder / name), "zip", folder / name)


def steps(app: App, url: str) -> dict[str, Callable[[], object]]:
    """A decision is timed with the redrawing that follows it, and is made and undone by turns."""
    essays = re.findall(r'href="([^"]+)" data-essay', app.get(url))
    buttons = re.findall("<button[^>]* data-decide='([^']+)'", app.get(essays[0]))
    changes = {each["value"]: each for each in map(json.loads, map(html.unescape, buttons))}
    unseen = iter(essays[1:])

    def decide(value: str, page: str) -> None:
        changes[value] = app.post(f"{url}/decide", **changes[value])["undo"]
        app.get(page)

    return {
        "The list of students": lambda: app.get(url),
        "An essay": lambda: app.get(next(unseen)),
        "Dismissing a match": lambda: decide("dismissed", essays[0]),
        "Excluding a source": lambda: decide("excluded", essays[0]),
        "Marking text as given": lambda: decide("given", essays[0]),
        "A decision, then the list": lambda: decide("dismissed", url),
        "The spreadsheet": lambda: app.get(f"{url}/summary.csv"),
    }


def measure(folder: Path, essays: int) -> None:
    if not (folder / "essays.zip").exists():
        write_downloads(folder, essays)
        with serving(folder / "data") as app:
            url = app.check(folder)
            while app.progress(url)["state"] == "waiting":
                time.sleep(1)
    with serving(folder / "data") as app:
        [url] = re.findall("/work/[0-9a-f]+", app.get("/reports"))
        app.settle()
        header = ["Median", "Slowest", "CPU, median", "CPU, most"]
        rows = [["Opening the report after a start", *app.timed(lambda: app.get(url), 1)]]
        app.settle()
        timed = steps(app, url)
        print_table(["Alone", *header], rows + [[n, *app.timed(timed[n])] for n in timed])
        other = app.check(folder)
        while not app.progress(other)["fraction"]:
            time.sleep(0.2)
        rows = [[name, *app.timed(timed[name])] for name in timed]
        assert app.progress(other)["state"] == "waiting", "the other check ended too soon"
        print_table(["While another check runs", *header], rows)
        app.post(f"{other}/delete")
    with serving(folder / "data") as app:
        app.settle()
        url, before = app.post("/work", kind="check")["url"], app.peak_megabytes()
        app.upload(url, "essays", (bytes(1_000_000) for _ in range(UPLOAD_MEGABYTES)))
        after = app.peak_megabytes()
        print(f"Peak memory around {UPLOAD_MEGABYTES} MB: {before:.0f} MB, then {after:.0f} MB")
        app.post(f"{url}/delete")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--essays", type=int, default=500)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the class between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        measure(folder, options.essays)


if __name__ == "__main__":
    main()
