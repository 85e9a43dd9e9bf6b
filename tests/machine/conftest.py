from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def paragraphs_of(name):
    return (EXAMPLES / name).read_text(encoding="utf-8").strip().split("\n\n")


@pytest.fixture(scope="session")
def by_model():
    """Five paragraphs that a language model wrote for this project."""
    return paragraphs_of("machine-essay.txt")[1:]


@pytest.fixture(scope="session")
def by_person():
    """Six paragraphs by John Stuart Mill."""
    return paragraphs_of("essays/pleasures.txt")[1:]
