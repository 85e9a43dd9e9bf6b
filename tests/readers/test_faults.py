"""The research data's small files, each of which shows one way of misreading."""

import json

import pytest

from handshift import read


def is_right(body, expected):
    if "body" in expected:
        return body == expected["body"]
    return (
        len(body) == expected.get("count", len(body))
        and all(any(phrase in text for text in body) for phrase in expected["has"])
        and not any(phrase in text for text in body for phrase in expected["lacks"])
    )


@pytest.mark.parametrize(("kind", "least"), [("files", 35), ("roles", 16)])
def test_every_file_gives_its_body(research_data, kind, least):
    folder = research_data.DATA / "faults" / kind
    cases = json.loads((folder / "expected.json").read_text("utf-8"))
    bodies = {name: [paragraph.text for paragraph in read(folder / name).body] for name in cases}
    assert len(cases) >= least
    assert [name for name in cases if not is_right(bodies[name], cases[name])] == []
