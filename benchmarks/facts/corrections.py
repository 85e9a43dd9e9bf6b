"""How often a teacher's corrections, pasted over an essay, are taken for a large insertion.

python -m benchmarks.facts.corrections [--split dev]
"""

import argparse
from itertools import islice, pairwise
from xml.sax.saxutils import escape

from benchmarks.measure import print_table
from benchmarks.reading.raw_files import zipped
from handshift.facts.revisions import revisers
from handshift.readers import read_bytes
from training.datasets import corpus_path, read_works

_ESSAYS = 300


def is_named(deleted: list[str], inserted: list[str]) -> bool:
    body = "".join(
        f'<p><{change} author="Teacher"><r><{tag}>{escape(each)}</{tag}></r></{change}></p>'
        for change, tag, paragraphs in (("del", "delText", deleted), ("ins", "t", inserted))
        for each in paragraphs
    )
    file = zipped({"word/document.xml": f"<document><body>{body}</body></document>"})
    return any(each.large_insertions for each in revisers(read_bytes(file, "essay.docx")))


def main(split: str) -> None:
    corrected = (each for each in read_works(corpus_path("cows"), split) if each.corrected)
    works = sorted(islice(corrected, _ESSAYS), key=lambda each: each.prompt or "")
    own = [is_named(each.paragraphs, each.corrected or []) for each in works]
    others = [
        is_named(one.paragraphs, other.paragraphs)
        for one, other in pairwise(works)
        if one.prompt == other.prompt and one.author != other.author
    ]
    rows = {"The teacher's version": own, "Another student's essay on the prompt": others}
    print_table(
        ["Pasted over it", "Essays", "Named apart"],
        [[label, len(found), sum(found)] for label, found in rows.items()],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="dev")
    main(parser.parse_args().split)
