"""Run the benchmarks for books, or the ones named."""

from argparse import ArgumentParser

from benchmarks.books import collaborations, controls, made, speed

PARTS = {
    "english": made.english,
    "languages": made.languages,
    "handover": made.handover,
    "controls": controls.single_authors,
    "candidates": controls.candidates,
    "collaborations": collaborations.run,
    "speed": speed.run,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    for name in parser.parse_args().parts or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
