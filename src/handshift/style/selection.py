"""Which paragraphs of a document have a style to analyse."""

from dataclasses import dataclass
from functools import lru_cache

from handshift.languages.identification import foreign_paragraphs
from handshift.style.prose import Prose, read_prose
from handshift.text.document import BODY, Document


@dataclass(frozen=True)
class Selection:
    """The paragraphs to analyse, by position in the document, and the author's words in them."""

    places: list[int]
    prose: Prose
    foreign: int


@lru_cache(maxsize=1)
def select_prose(document: Document, everything: bool) -> Selection:
    """The last one is kept, so that several analyses of a document tag it once."""
    paragraphs = document.paragraphs
    places = [place for place, each in enumerate(paragraphs) if everything or each.role == BODY]
    texts = [paragraphs[place].text for place in places]
    is_foreign = foreign_paragraphs(texts)
    english = ["" if foreign else text for text, foreign in zip(texts, is_foreign, strict=True)]
    return Selection(places, read_prose(english, everything=everything), int(is_foreign.sum()))
