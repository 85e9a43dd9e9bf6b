import tempfile
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from handshift.reuse.search.hits import MOST_HOLDERS, REPEATS_PER_HOLDER
from handshift.store.entries import Content
from handshift.store.index import open_index
from handshift.store.postings import look_up
from handshift.submissions.model import File

WANTED = np.array([0, 1, 255, 256, 2**31, 2**32 - 1], np.uint32)
TEXTS = st.lists(st.sampled_from([*WANTED.tolist(), 7]), max_size=40)


def add(index, fingerprints):
    content = Content(b"", np.array(fingerprints, "<u4").tobytes(), len(fingerprints))
    return index.add(File("name"), content, "reader", kept=False)


def triples(hits):
    return sorted(zip(WANTED[hits.columns], hits.holders, hits.places, strict=True))


@given(st.lists(st.tuples(TEXTS, st.booleans(), st.booleans()), max_size=12))
def test_a_search_finds_what_is_there_whatever_was_added_posted_and_removed(steps):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_index(Path(folder, "a.idx"), create=True) as index,
    ):
        texts = {
            add(index, []): [] for _ in range(12)
        }  # Enough that it looks up and does not scan.
        for text, then_post, then_remove in steps:
            texts[add(index, text)] = text
            if then_post:
                index.post_all()
            if then_remove:
                index.remove([index.entry(max(texts))])
                del texts[max(texts)]
        hits = index.hits(WANTED)
    assert triples(hits) == sorted(
        (each, number, place)
        for number, text in texts.items()
        for place, each in enumerate(text)
        if each != 7 and text[:place].count(each) < REPEATS_PER_HOLDER
    )
    assert list(hits.holder_counts) == [sum(w in t for t in texts.values()) for w in WANTED]
    assert hits.searched == len(texts)


def test_a_common_fingerprint_leads_to_its_first_holders_and_counts_them_all(tmp_path):
    with open_index(tmp_path / "a.idx", create=True) as index:
        numbers = [add(index, [7, 255]) for _ in range(300)]
        index.post_all()
        hits = look_up(index.database, WANTED, 300)
    assert triples(hits) == [(255, number, 1) for number in numbers[:MOST_HOLDERS]]
    assert list(hits.holder_counts) == [0, 0, 300, 0, 0, 0]
