"""What `map` shares with stylo: its tables of frequencies, culling and character n-grams."""

import json

import numpy as np
import pytest

import handshift
from handshift.errors import HandshiftError
from handshift.languages.generic.tokens import read_tokens
from handshift.readers.frequency_tables import read_frequency_table
from handshift.style.maps import deltas

TEXTS = ["A_one", "A_two", "B_one"]
# The z-scores are -1, 0, 1 for "the", then 1, -1, 0 for "of", and -1, 1, 0 for the rare word.
WORDS = {"the": [5.5, 6.5, 7.5], 'a "b': [0, 0.5, 0.25], "of": [3.5, 1.5, 2.5]}


def written(tmp_path, separator=" ", turned=False, name="table_with_frequencies.txt"):
    columns, rows, values = TEXTS, list(WORDS), np.array(list(WORDS.values()))
    if turned:
        columns, rows, values = rows, columns, values.T
    escape, point = '\\"' if separator == " " else '""', "," if separator == ";" else "."
    columns, rows = (['"' + n.replace('"', escape) + '"' for n in each] for each in (columns, rows))
    lines = [columns if separator in " \t" else ["", *columns]]
    for row, numbers in zip(rows, values, strict=True):
        lines.append([row, *(f"{each:g}".replace(".", point) for each in numbers)])
    text = "".join(separator.join(line) + "\r\n" for line in lines)
    (path := tmp_path / name).write_bytes(text.encode("utf-16" if separator == "\t" else "utf-8"))
    return path


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("separator", " \t,;")
def test_a_table_gives_the_same_deltas_however_it_was_saved(tmp_path, separator, turned):
    found = handshift.map_styles(written(tmp_path, separator, turned))
    assert [each.name for each in found.texts] == TEXTS and found.words == tuple(WORDS)
    assert found.frequencies[0] == pytest.approx([0.055, 0, 0.035])
    assert found.distances["burrows"][0] == pytest.approx([0, 5 / 3, 4 / 3])


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("text", "word", "count", "fall", "unevenness"),
    [
        ("A_{}", "i do {}", 100, 0.1, 1),  # Rare phrases, which some texts use far more.
        ("sample{}", "i do {}", 100, 0.1, 1),
        ("sample{}", "w{}", 12, 1, 0),  # More texts than words.
        ("sample{}", "w{}_NN", 100, 1, 0),  # Tagged words, which look like Austen_Emma.
    ],
)
def test_no_single_sign_turns_a_table(tmp_path, turned, text, word, count, fall, unevenness):
    draw = np.random.default_rng(0)
    texts, words = [text.format(n) for n in range(30)], [word.format(n) for n in range(count)]
    table = np.outer(np.arange(1, count + 1.0) ** -fall, 1 + unevenness * draw.exponential(3, 30))
    table *= draw.uniform(0.098, 0.102, table.shape)
    columns, rows, table = (words, texts, table.T) if turned else (texts, words, table)
    lines = [columns, *([name, *row] for name, row in zip(rows, table, strict=True))]
    (path := tmp_path / "a.tsv").write_text("\n".join("\t".join(map(str, each)) for each in lines))
    assert read_frequency_table(path)[:2] == (texts, words)


def test_only_stylos_name_settles_a_tie(tmp_path):
    path = tmp_path / "table_with_frequencies.txt"
    path.write_text("a b c\nx 1.5 1 1\ny 1 1.5 1\nz 1 1 1.5\n")
    assert read_frequency_table(path).words == ["x", "y", "z"]
    with pytest.raises(HandshiftError, match="cannot be told"):
        read_frequency_table(path.rename(tmp_path / "other.txt"))


def test_the_command_culls_a_table(cli, tmp_path):
    table = written(tmp_path, ",", name="mine.csv")
    record = json.loads(cli("map", table, "-o", tmp_path / "out", "--culling", 67, "--json").out)
    assert [each["word"] for each in record["words"]] == ["the", "of"]
    assert [each["burrows"] for each in record["distances"]] == [1.5, 1.5, 1]
    assert not (tmp_path / "out/distances-model.csv").exists()
    assert "need the texts" in cli("map", table, "-o", tmp_path / "b", "--characters", 3).err
    assert "Give it alone" in cli("map", written(tmp_path), table, "-o", tmp_path / "b").err
    assert cli("map", table, "--culling", 101).status == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a b c\nthe 5.1 6 7\nof 1 NA 2\n", "row 3 is not"),
        ("a b c\nthe 5.1 6 7\nof 1 2\n", "row 3 is not"),
        ("a b\nthe 5.1 6 7\nof 1 2 3\n", "2 headings for 3"),
        ("a b c\nthe 500 60 7\nof 100 20 3\n", "holds counts"),
        ("a b c\na 0 1.5 1\nb 1.5 0 1\nc 1 1 0\n", "holds distances"),
        ("Just some prose.\nAnd some more of it.\n", "not a table"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, text, cause):
    (path := tmp_path / "table_with_frequencies.txt").write_text(text)
    with pytest.raises(HandshiftError, match=cause):
        handshift.map_styles(path)


def test_culling_comes_before_the_most_frequent_are_chosen_and_changes_no_share():
    texts = [read_tokens([each]) for each in ("x x x x x a b", "a b", "a c", "a d")]
    assert deltas.word_frequencies(texts, 2)[0] == ["x", "a"]
    words, frequencies = deltas.word_frequencies(texts, 2, culling=50)
    assert words == ["a", "b"] and frequencies[0] == pytest.approx([1 / 7, 1 / 7])
    assert deltas.word_frequencies(texts, 2, culling=51)[0] == ["a"]


def test_character_ngrams_cross_words_and_skip_punctuation():
    # "this is it" has nine pairs: th, hi, is, s_, _i, is, s_, _i, it.
    grams, shares = deltas.word_frequencies([read_tokens(["This, is", "it."])], 99, characters=2)
    counts = {"is": 2, "s_": 2, "_i": 2, "th": 1, "hi": 1, "it": 1}
    assert dict(zip(grams, 9 * shares[0], strict=True)) == pytest.approx(counts)


def test_no_control_character_reaches_newick(tmp_path):
    path = written(tmp_path)
    path.write_bytes(path.read_bytes().replace(b"A_one", "A\x1b[2J\x07\x9b\u202e'x".encode()))
    tree = handshift.map_styles(path).newick()
    assert tree.isprintable() and "'A [2J   ''x':" in tree
