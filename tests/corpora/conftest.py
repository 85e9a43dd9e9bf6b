import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from handshift.parallel.executor import Executor

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def prose():
    """Each example author's paragraphs."""
    return {
        folder.name: [
            paragraph
            for path in sorted(folder.iterdir())
            for paragraph in path.read_text(encoding="utf-8").strip().split("\n\n")
        ]
        for folder in sorted((EXAMPLES / "authors").iterdir())
    }


@pytest.fixture(scope="module", autouse=True)
def _audit_in_this_process():
    """Starting a worker takes longer than auditing a small corpus."""

    @contextlib.contextmanager
    def open_executor(jobs):
        with ThreadPoolExecutor(1) as thread:
            yield Executor(thread.submit, 1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("handshift.api.audit.open_executor", open_executor)
        yield


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content) if isinstance(content, dict) else content
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


@pytest.fixture(scope="session")
def write():
    """Write {name: text, bytes or a JSON object} below a folder."""
    return write_files


def case_xml(suspicious, *cases, name="plagiarism"):
    features = "".join(
        f'<feature name="{name}" this_offset="{here}" this_length="{length}" '
        f'source_reference="{source}" source_offset="{there}" source_length="{source_length}" '
        f"{more}/>"
        for here, length, source, there, source_length, more in cases
    )
    return f'<document reference="{suspicious}">{features}</document>'


@pytest.fixture(scope="session")
def xml():
    """A case is (offset, length, source, its offset, its length, more attributes)."""
    return case_xml


@pytest.fixture
def sound(prose):
    """The files of a corpus without defects: a copy, an edited passage and an unrelated pair."""
    hardy, paine, rousseau, dostoyevsky = map(
        prose.get, ("hardy", "paine", "rousseau", "dostoyevsky")
    )
    edited = " ".join(word for at, word in enumerate(rousseau[1].split()) if at % 10)
    copy = len(hardy[0]) + 2, len(paine[1]), "x.txt", len(paine[0]) + 2, len(paine[1])
    edit = len(dostoyevsky[0]) + 2, len(edited), "y.txt", len(rousseau[0]) + 2, len(rousseau[1])
    return {
        "pairs": "a.txt x.txt\nb.txt y.txt\na.txt y.txt\n",
        "susp/a.txt": "\n\n".join([hardy[0], paine[1], hardy[1]]),
        "susp/b.txt": "\n\n".join([dostoyevsky[0], edited, dostoyevsky[1]]),
        "src/x.txt": "\n\n".join(paine[:3]),
        "src/y.txt": "\n\n".join(rousseau[:3]),
        "01-none/a-y.xml": '<document reference="a.txt"><feature name="about" title="Tess" '
        'authors="Hardy" language="en"/><feature name="md5" value="0"/></document>',
        "02-copy/a-x.xml": case_xml("a.txt", (*copy, 'obfuscation="none"')),
        "03-edit/b-y.xml": case_xml("b.txt", (*edit, 'obfuscation="random"')),
    }
