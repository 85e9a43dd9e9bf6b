"""`authors --known` with three of the writer's essays, on splices of the dev students' work."""

import random
from collections import defaultdict

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.known.verify import corpus
from benchmarks.measure import print_table
from benchmarks.style.splices import sets_apart
from handshift.api.find_known import find_known
from handshift.style.settings import Settings
from handshift.text.document import Block, Document
from training.known.passages import OWN_PASSAGE, STRANGER, UNTOUCHED, splice_plan

KNOWN = 3


def rates(genre: str) -> list[str]:
    chance, essays, found = random.Random(0), corpus(genre), defaultdict(list)
    topics = TfidfVectorizer(stop_words="english").fit_transform(b.prepared.text for _, b in essays)
    for (host, _), closeness in zip(essays, (topics @ topics.T).toarray(), strict=True):
        own = [(w, body) for w, body in essays if w.author == host.author and w is not host]
        chance.shuffle(own)
        nearest = (essays[row][0] for row in np.argsort(-closeness))
        guests = {UNTOUCHED: host, STRANGER: next(w for w in nearest if w.author != host.author)}
        if len(own) > KNOWN:
            guests[OWN_PASSAGE] = own[KNOWN][0]
        for kind, guest in guests.items() if len(own) >= KNOWN else ():
            if not (plan := splice_plan(len(host.paragraphs), len(guest.paragraphs), chance)):
                continue
            if kind == UNTOUCHED:
                plan = [(False, plan[0][1] + step) for step in range(len(plan))]
            texts = [(guest if is_guest else host).paragraphs[row] for is_guest, row in plan]
            known = [body for _, body in own[:KNOWN]]
            result = find_known(Document.from_blocks(map(Block, texts)), known, Settings())
            is_hit = result.verdict == "several-authors"
            if is_hit and kind == STRANGER:
                labels = [each.author or 0 for each in result.paragraphs]
                is_hit = sets_apart(labels, np.array([is_guest for is_guest, _ in plan]))
            found[kind].append(is_hit)
    return [f"{sum(found[k])} of {len(found[k])}" for k in (STRANGER, OWN_PASSAGE, UNTOUCHED)]


if __name__ == "__main__":
    header = "", "Stranger's passage located", "Own passage flagged", "Untouched essay flagged"
    print_table(header, ([f"`{genre}`", *rates(genre)] for genre in ("use", "seeflex")))
