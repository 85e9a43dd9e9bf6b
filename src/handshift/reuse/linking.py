"""Which words stand for each other."""

from rapidfuzz.distance import Indel

from handshift.reuse.edits import Link
from handshift.reuse.excerpt import Excerpt


def link_words(source: Excerpt, reused: Excerpt) -> list[Link]:
    blocks = Indel.opcodes(source.forms, reused.forms).as_matching_blocks()
    return [
        Link(range(block.a + at, block.a + at + 1), range(block.b + at, block.b + at + 1))
        for block in blocks
        for at in range(block.size)
    ]
