"""Texts as vectors whose cosine tells their writers apart, for maps and trees."""

from collections.abc import Sequence

import numpy as np

from handshift.models.archive import Floats
from handshift.style.known.writing import ENGLISH, Writing
from handshift.style.represent.author_space import shipped_space
from handshift.style.represent.local_space import local_vectors


def author_vectors(texts: Sequence[Sequence[str]]) -> Floats:
    """A unit vector for each text, which is given as its paragraphs and is read whole.

    If any is not English, all are described by how they differ from each other. So give every text
    that is to be compared in one call.
    """
    writings = [Writing("", paragraphs, most_words=None) for paragraphs in texts]
    if any(each.language != ENGLISH for each in writings):
        return local_vectors([each.grams for each in writings])
    space = shipped_space()
    columns = [space.habits.columns(Writing("", text, ENGLISH, None).prose) for text in texts]
    return np.stack([style.vector for style in space.styles(columns)])
