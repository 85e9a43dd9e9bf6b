from pathlib import Path

import pytest

import handshift

EXAMPLES = Path(__file__).parents[2] / "examples"


def body_of(name):
    return [paragraph.text for paragraph in handshift.read(EXAMPLES / name).body]


@pytest.fixture(scope="session")
def example():
    """Jerome, with Paine as body paragraphs 12 to 16."""
    return EXAMPLES / "two-authors.docx"


@pytest.fixture(scope="session")
def mixed():
    return body_of("two-authors.docx")


@pytest.fixture(scope="session")
def jerome(mixed):
    return mixed[:11] + mixed[16:]


@pytest.fixture(scope="session")
def paine(mixed):
    return mixed[11:16]


@pytest.fixture(scope="session")
def mill():
    return body_of("essays/pleasures.txt")[1:]


@pytest.fixture(scope="session")
def analyse():
    """`find_authors` on these very paragraphs, whatever roles a reader would give them."""
    from handshift.text.document import Block

    return lambda paragraphs, **options: handshift.find_authors(
        handshift.Document.from_blocks(map(Block, paragraphs)), **options
    )
