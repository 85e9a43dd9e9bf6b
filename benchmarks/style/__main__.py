"""Print the figures of the learned method. With no PART, all of them."""

import argparse
from pathlib import Path

from benchmarks.measure import publish
from benchmarks.style import mixed, natural, shared_tasks, speed, splices

PARTS = {
    "mixed": mixed.run,
    "splices": splices.run,
    "natural": natural.run,
    "speed": speed.run,
    "pan": shared_tasks.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument(
        "--publish", action="store_true", help="rewrite the plot, and the rates that reports quote"
    )
    options = parser.parse_args()
    measured = {}
    for part in options.parts or PARTS:
        measured |= PARTS[part]()
    if options.publish:
        if "reliability" in measured:
            mixed.plot(measured.pop("reliability"), Path("docs/images/reliability.png"))
        publish(measured)


if __name__ == "__main__":
    main()
