"""`train`: adapt the style method to labelled problems."""

from pathlib import Path
from typing import NamedTuple

from handshift.corpora.style_layout import read_labelled
from handshift.errors import HandshiftError
from handshift.models.archive import packed_arrays
from handshift.outputs import Job, check_outputs
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.style.segment.adapted.fitting import adapt
from handshift.style.segment.adapted.method import FORMAT, MODEL_FILE


class Trained(NamedTuple):
    problems: int
    #: The numbers of the problems whose labels do not match their lines.
    left_out: list[str]
    #: Cross-validated on the problems.
    macro_f1: float
    gives_probability: bool


@one_thread
def train(folder: Path, output: Path, track: Track = untracked) -> Trained:
    """Fit a model to a folder or zip in PAN's layout, and write it to `output`."""
    outputs = check_outputs([(output, MODEL_FILE)], job=Job("train", [folder]))
    labelled, misfits = read_labelled(folder)
    if misfits and not labelled:
        raise HandshiftError(
            f"{folder}: no problem has one label for each boundary between its lines. "
            "Put one unit on each line; `handshift audit` says what differs."
        )
    problems = [(problem.units, labels.changes) for problem, labels in labelled]
    model, score = adapt(problems, str(folder), track)
    outputs.write(output, packed_arrays(*FORMAT, model))
    return Trained(len(problems), misfits, score, "verdict_weights" in model)
