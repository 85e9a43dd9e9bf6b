"""What holds for every public name. A new function's example brings its result into these tests."""

import ast
import dataclasses
import doctest
import inspect
import json
import os
import re
import shutil
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import handshift

EXAMPLES = Path(__file__).parents[2] / "examples"
PUBLIC = {name: getattr(handshift, name) for name in handshift.__all__}
FUNCTIONS = sorted(name for name, each in PUBLIC.items() if not inspect.isclass(each))
TYPES = sorted(set(PUBLIC) - set(FUNCTIONS))
RESULTS = [name for name in TYPES if handshift.Result in PUBLIC[name].__mro__[1:]]

#: Tables whose rows are put together from several attributes.
JOINED = {
    "StyleMap.texts",
    "StyleMap.distances",
    "FeatureTable.paragraphs",
    "ClassReport.documents",
    "ClassReport.passages",
}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """What each function's example got wrong, and the results that they made, by type."""
    folder, errors, results = tmp_path_factory.mktemp("library"), {}, {}
    shutil.copytree(EXAMPLES, folder / "examples")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in FUNCTIONS:
            names, said = {"handshift": handshift, "Path": Path}, []
            test = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, 0)
            doctest.DocTestRunner(verbose=False).run(test, out=said.append, clear_globs=False)
            errors[name] = "".join(said)
            for each in test.globs.values():
                results.setdefault(type(each).__name__, each)
    return errors, results


@pytest.fixture(params=RESULTS)
def result(request, examples):
    assert request.param in examples[1], "no example keeps one in a variable"
    return examples[1][request.param]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_lists_its_arguments_and_its_example_runs(name, examples):
    head, arguments, example = re.split(r"\n(?:Args|Example):\n", inspect.getdoc(PUBLIC[name]))
    assert head.splitlines()[0].endswith(".")
    listed = re.findall(r"^    (\w+): ", arguments, re.MULTILINE)
    assert listed == list(inspect.signature(PUBLIC[name]).parameters)
    assert f"handshift.{name}(" in example
    assert not examples[0][name], examples[0][name]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_returns_a_public_result(name):
    hint = get_type_hints(PUBLIC[name])["return"]
    for kind in get_args(hint) or [hint]:
        # A stored report is opened to give results, and is none itself.
        assert kind in (str, type(None), handshift.StoredReport) or kind.__name__ in RESULTS


@pytest.mark.parametrize("name", TYPES)
def test_a_type_says_what_it_is_and_names_its_fields(name):
    kind = PUBLIC[name]
    text = ast.get_docstring(ast.parse(inspect.getsource(kind)).body[0])
    assert text
    is_dataclass = dataclasses.is_dataclass(kind)
    names = [f.name for f in dataclasses.fields(kind)] if is_dataclass else []
    names += getattr(kind, "_fields", ())
    named = {
        *re.findall(r"`(\w+)`", text),
        *re.findall(r"\w+", " ".join(re.findall(r"^    ([\w, ]+): ", text, re.MULTILINE))),
    }
    assert [each for each in names if each not in named] == []


def test_every_table_is_flat_and_has_the_same_columns_in_each_row(result):
    def is_plain(cell):
        if isinstance(cell, tuple | dict):
            return all(map(is_plain, cell.values() if isinstance(cell, dict) else cell))
        return cell is None or isinstance(cell, str | int | float | os.PathLike)

    assert result.records() == result.records(result.tables[0])
    assert len(result.records("summary")) == 1
    for table in result.tables:
        rows = result.records(table)
        assert len({tuple(row) for row in rows}) <= 1, table
        assert [key for row in rows for key in row if not is_plain(row[key])] == [], table
    with pytest.raises(ValueError, match="table must be one of"):
        result.records("nothing")


def test_every_result_draws_itself_and_makes_a_page(result):
    view, page = result._repr_html_(), handshift.to_html(result)
    assert "<html" not in view
    assert view.startswith('<div class="tex2jax_ignore mathjax_ignore">')
    assert re.search(r"<(td|p)\b", view), "it shows nothing"
    assert page.startswith("<!doctype html>")


def test_every_json_key_is_an_attribute(result):
    def missing(record, value, at):
        if isinstance(record, dict) and dataclasses.is_dataclass(value):
            for key in record.keys() - {"schema"}:
                if hasattr(value, key):
                    yield from missing(record[key], getattr(value, key), f"{at}.{key}")
                else:
                    yield f"{at}.{key}"
        elif isinstance(record, list) and record and at not in JOINED:
            yield from missing(record[0], value[0], at)

    record = json.loads(handshift.to_json(result))
    assert record["schema"] == 1
    if isinstance(result, list):
        assert list(missing(record["passages"], result, "passages")) == []
    assert list(missing(record, result, type(result).__name__)) == []
