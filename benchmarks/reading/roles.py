"""How well roles are given in random documents, made from `dev` authors' prose.

They come from the generator that the model was trained on, so this flatters it. `producers` and
`accuracy` measure files that real programs made.
"""

import argparse
import random
from collections import Counter

from benchmarks.measure import print_table
from handshift.readers.layout.evidence import ROLES
from handshift.readers.layout.roles import assign_roles
from handshift.text.document import BODY
from training.roles.documents import random_document


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=2000)
    count = parser.parse_args().documents
    chance = random.Random(2026)
    paragraphs: Counter[str] = Counter()
    wrong: Counter[str] = Counter()
    exact = doubtful = 0
    for _ in range(count):
        document = random_document(chance, "dev")
        assign_roles([draft for draft, _ in document])
        # A list's brief entries are generated as body, and set aside by their length.
        missed = [
            role for draft, role in document if (draft.role in (None, "list")) != (role == BODY)
        ]
        paragraphs.update(role for _, role in document)
        wrong.update(missed)
        exact += not missed
        doubtful += any(draft.is_doubtful for draft, _ in document)
    rows = ((role, paragraphs[role], f"{1 - wrong[role] / paragraphs[role]:.1%}") for role in ROLES)
    print_table(["True role", "Paragraphs", "Rightly in or out of the body"], rows)
    print(f"\nOf {count} documents, {exact} are exact and {doubtful} have a doubtful role.")


if __name__ == "__main__":
    main()
