"""`solve_alignment`: answer PAN's text alignment task, in PAN's own files."""

import re
from pathlib import Path

from handshift.api.paths import OnePath
from handshift.corpora.alignment_layout import DETECTIONS_FILE, AlignmentCorpus, detections_xml
from handshift.corpora.batches import in_order_of_use, prepared_batches
from handshift.corpora.result import Solved
from handshift.outputs import Job, check_outputs
from handshift.parallel.threads import one_thread
from handshift.progress import Track, untracked
from handshift.reuse.locate.alignment import locate_all
from handshift.reuse.locate.spans import whole_passages


@one_thread
def solve_alignment(
    corpus: OnePath, output: OnePath, *, reworded: bool = True, track: Track = untracked
) -> Solved:
    """Find the reused passages in every pair of a corpus, and write PAN's detection XML.

    Args:
        corpus: A folder or zip with `pairs`, `src/` and `susp/`.
        output: The folder for the XML files.
        reworded: Whether to look for passages that match in meaning only.
        track: Is given each stage's items, to show progress. See `Track`.

    Example:
        >>> made = handshift.generate_reuse("examples/authors", "cases", count=2)
        >>> solved = handshift.solve_alignment("cases", "detections")
        >>> solved.written
        2
    """
    root, folder = Path(corpus), Path(output)
    texts = AlignmentCorpus(root, follow_links=True)
    # An annotation without a case looks like an empty detection, but lies in a numbered folder.
    truths = (root / name for name in texts.annotation_files() if re.match(r"\d\d-", name))
    paths = {pair: folder / pair.xml_name for pair in texts.pairs()}
    detections = ((path, DETECTIONS_FILE) for path in paths.values())
    outputs = check_outputs(detections, truths, Job("pan align", [root]), folder=folder)
    errors: list[str] = []
    pairs = track(in_order_of_use(paths), "Aligning", len(paths))
    for batch in prepared_batches(texts, pairs, lambda error: errors.append(str(error))):
        found = locate_all(list(batch.values()), reworded=reworded)
        files = map(detections_xml, batch, map(whole_passages, found))
        outputs.write_all(dict(zip(map(paths.__getitem__, batch), files, strict=True)))
    failures = tuple(dict.fromkeys(errors))
    return Solved(folder, len(paths), len(paths) - len(errors), failures)
