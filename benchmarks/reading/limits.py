"""Time and memory of `handshift read` on files near and past its limits, each in a new process."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import print_table
from benchmarks.reading.raw_files import docx, pdf

_READ = """
import sys, time, handshift
try:
    print(f"read, {len(handshift.read(sys.argv[1]).paragraphs):,} paragraphs")
except handshift.HandshiftError as error:
    print(str(error).split(": ", 1)[1].split(". ")[0])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], time.process_time())
"""


_FULL_PAGE = b"BT/F 9 Tf 10 TL 50 750 Td" + (b"(" + b"so it goes " * 12 + b")'") * 60 + b" ET"
FILES: dict[str, Callable[[], bytes]] = {
    "zip bomb, 1 GB.docx": lambda: docx(b" " * 1_000_000, 1000),
    "10 million empty paragraphs.docx": lambda: docx(b"<p/>" * 1000, 10_000),
    "1.9 million empty runs.docx": lambda: docx(b"<r/>" * 1000, 1900),
    "190,000 one-word paragraphs.docx": lambda: docx(b"<p><r><t>so</t></r></p>" * 1000, 190),
    "100,000 levels deep.docx": lambda: docx(b"<sdt>" * 100_000 + b"</sdt>" * 100_000, 1),
    "1 million levels deep.html": lambda: b"<div>" * 1_000_000 + b"Text.",
    "200 levels of links.html": lambda: b"<a href=#><div>" * 100 + b"<i>so </i>" * 100_000,
    "one line of 50 MB.html": lambda: b"<p>" + b"word " * 10_000_000,
    "100,000 levels deep.md": lambda: b">" * 100_000 + b" Text.",
    "140,000 brackets.md": lambda: b"[" * 140_000,
    "one line of 5 MB.md": lambda: b"word " * 1_000_000,
    "1 million levels deep.rtf": lambda: b"{\\rtf1 " + b"{" * 1_000_000,
    "one line of 50 MB.rtf": lambda: b"{\\rtf1 " + b"word " * 10_000_000 + b"}",
    "one line of 50 MB.txt": lambda: b"word " * 10_000_000,
    "one line of 50 MB in a code page.txt": lambda: b"caf\xe9 " * 10_000_000,
    "one word of 50 MB.txt": lambda: b"a" * 50_000_000,
    "one word of 10 MB.txt": lambda: b"a" * 10_000_000,
    "one line of 7 MB.txt": lambda: b"word " * 1_400_000,
    "390,000 short lines.txt": lambda: b"So.\n" * 390_000,
    "stream bomb, 1 GB.pdf": lambda: pdf(b" " * 1_000_000, times=1000),
    "2 million words on a page.pdf": lambda: pdf(b"BT/F 9 Tf(so)Tj ET " * 1000, times=2000),
    "10,000 pages.pdf": lambda: pdf(_FULL_PAGE, 10_000),
    "2,000 pages, 4 million words.pdf": lambda: pdf(_FULL_PAGE, 2000),
}


def measure(path: Path) -> tuple[str, str, str]:
    """The outcome, CPU seconds and peak megabytes of reading a file."""
    output = subprocess.check_output([sys.executable, "-c", _READ, path], text=True)
    outcome, usage = output.splitlines()
    kilobytes, seconds = map(float, usage.split())
    return outcome, f"{seconds:.1f}", f"{kilobytes / 1024:,.0f}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in FILES]
        for path in paths:
            path.write_bytes(FILES[path.name]())
        rows = ((path.name, *measure(path)) for path in paths)
        print_table(["File", "Outcome", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
