"""How many of the pairs that the aligner would find the index keeps, on PAN 2013's training set.

Every suspicious document is searched against every source. The corpus's own list of pairs is one
yardstick; the other is every pair at all, for a sample of the documents.
"""

import argparse
import random

from benchmarks.measure import print_table
from handshift.corpora.alignment_layout import AlignmentCorpus
from handshift.reuse.locate.alignment import locate
from handshift.reuse.matching.fingerprints import fingerprint
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.search.shortlist import shortlists
from training.datasets import unpacked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sample", type=int, default=20, help="documents to align with all sources"
    )
    sample_size = parser.parse_args().sample

    corpus = AlignmentCorpus(unpacked("reuse/pan13-train") / "pan13-train")
    pairs = corpus.pairs()
    suspects = {
        name: Prepared(corpus.suspicious_text(name))
        for name in sorted({p.suspicious for p in pairs})
    }
    sources = {
        name: Prepared(corpus.source_text(name)) for name in sorted({p.source for p in pairs})
    }
    names = list(sources)
    lists = shortlists(
        [fingerprint(text.words) for text in suspects.values()],
        [fingerprint(text.words) for text in sources.values()],
    )
    kept = {(one, names[at]) for one, places in zip(suspects, lists, strict=True) for at in places}
    print(
        f"{len(kept):,} of {len(suspects) * len(sources):,} pairs kept, "
        f"{len(kept) / len(suspects):.1f} a document\n"
    )

    sample = random.Random(0).sample(list(suspects), sample_size)
    rows = []
    for label, tried in (
        ("the corpus's pairs", pairs),
        (f"{sample_size} documents and every source", [(a, b) for a in sample for b in names]),
    ):
        found = [tuple(pair) for pair in tried if locate(sources[pair[1]], suspects[pair[0]])]
        hits = len(kept.intersection(found))
        share = f"{hits / max(1, len(found)):.1%}"
        rows.append((label, f"{len(tried):,}", f"{len(found):,}", f"{hits:,}", share))
    print_table(("Pairs", "Aligned", "With a passage", "Kept", "Share"), rows)


if __name__ == "__main__":
    main()
