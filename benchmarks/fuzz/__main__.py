"""Fuzz one target with atheris: `python -m benchmarks.fuzz rtf --seconds 180`.

An input that fails is written to the folder as `TARGET-crash-…`. Once the fault is mended,
move it to `seeds/` with the target's name as its extension, where the tests will replay it.
"""

import argparse
import sys
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

import atheris

_FORMATS = (
    "markdown",
    "html.selectors",
    "rtf",
    "tex",
    "tei",
    "docx",
    "odt",
    "epub",
    "pdf",
    "pptx",
    "ipynb",
    "web_archive",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("--seconds", type=int, default=180)
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "handshift-fuzz")
    )
    options = parser.parse_args()
    with atheris.instrument_imports(include=["handshift"], enable_loader_override=False):
        from benchmarks.fuzz.targets import TARGETS, attempt, seeds

        if options.target not in TARGETS:
            parser.error(f"the targets are {', '.join(TARGETS)}")
        for name in _FORMATS:
            if name.startswith(
                {"md": "markdown", "mht": "web"}.get(options.target, options.target)
            ):
                import_module(f"handshift.readers.formats.{name}")
    corpus = options.folder / options.target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(options.target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = [*TARGETS[options.target].words.split(), "9999999999", "\n\n"]
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    corpus.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in escaped))
    flags = {
        "max_total_time": options.seconds,
        "max_len": 4000,
        "timeout": 30,
        "dict": corpus.with_suffix(".dict"),
        "artifact_prefix": f"{corpus}-",
        "print_final_stats": 1,
    }
    arguments = [sys.argv[0], str(corpus), *(f"-{name}={value}" for name, value in flags.items())]
    atheris.Setup(arguments, partial(attempt, options.target))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
