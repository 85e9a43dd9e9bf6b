"""Tags token lists with spaCy, one JSON list a line. Runs in whichever Python has the model."""

import json
import sys

import spacy
from spacy.tokens import Doc


def main() -> None:
    english = spacy.load(sys.argv[1], enable=["tok2vec", "tagger"])
    documents = (
        Doc(
            english.vocab,
            words=[token.strip() for token in tokens],
            spaces=[token.startswith(" ") for token in tokens[1:]] + [False],
        )
        for tokens in map(json.loads, sys.stdin)
    )
    for document in english.pipe(documents, batch_size=32):
        print(json.dumps([token.tag_ for token in document]))


if __name__ == "__main__":
    main()
