"""Build the detector of machine writing, from the research data and any further examples."""

from argparse import ArgumentParser
from pathlib import Path

from handshift.machine.detector import FORMAT, WEIGHTS
from handshift.models.archive import save_arrays
from training.machine.examples import ORIGINS, read_examples, read_file
from training.machine.fitting import train


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--examples",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help=f"further texts: JSON Lines with `paragraphs` and an `origin` ({', '.join(ORIGINS)})",
    )
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    further = [example for path in options.examples for example in read_file(path)]
    detector = train([*read_examples(), *further]).detector()
    save_arrays(options.output, *FORMAT, detector.arrays())


if __name__ == "__main__":
    main()
