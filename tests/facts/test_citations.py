import random

import pytest

from handshift.facts.citations import check_citations
from handshift.facts.impossible import impossible
from handshift.readers import read_text
from handshift.text.document import Block, Document

APA = [
    "Darwin, C. (1859). On the origin of species. London: John Murray.",
    "Gödel, K. (1931). Über formal unentscheidbare Sätze. Monatshefte, 38, 173–198.",
    "Watson, J. D., & Crick, F. H. C. (1953). Molecular structure. Nature, 171, 737–738.",
    "World Health Organization. (2020). World health statistics. Geneva.",
]
ALL_CITED = "So it is (Darwin, 1859; Gödel, 1931, p. 175; Watson & Crick, 1953; WHO, 2020)."
MLA = [
    "Austen, Jane. Pride and Prejudice. Egerton, 1813.",
    "Hardy, Thomas. Jude the Obscure. Osgood, 1895.",
    "“Street Lighting.” Encyclopaedia Britannica, 1911, pp. 651-73.",
]


def paper(text, entries, heading="References", notes=()):
    blocks = [Block(text), *(Block(each, "note") for each in notes), Block(heading, "heading")]
    return Document.from_blocks([*blocks, *(Block(each, "reference") for each in entries)])


def faults(*arguments, **options):
    document = paper(*arguments, **options)
    found = check_citations(document, this_year=2026).facts
    assert all(document.text[each.start : each.end] == each.text for each in found)
    return [(each.kind, each.text) for each in found]


def test_author_date():
    text = "Darwin (1859) says so (Mendel, 1866; see Watson & Crick, 1954). Mendel (1866) agrees."
    check = check_citations(paper(text, APA))
    assert (check.style, check.citations, check.entries, check.not_checked) == (
        "author-date",
        4,
        4,
        (),
    )
    assert [(each.kind, each.text, each.paragraph, each.entry) for each in check.facts] == [
        ("no-entry", "Mendel, 1866", 1, None),
        ("other-year", "Watson & Crick, 1954", 1, APA[2]),
        ("never-cited", APA[1], 4, None),
        ("never-cited", APA[3], 6, None),
    ]


@pytest.mark.parametrize(
    ("sentence", "reported"),
    [
        ("However, Mendel et al. (1866) bred peas.", "Mendel et al. (1866)"),
        ("According to Mendel (1866), it is.", "Mendel (1866)"),
        ("In Mendel’s (1866) garden it was.", "Mendel’s (1866)"),
        ("It is (Darwin, 1871, as cited in Mendel, 1880).", "Mendel, 1880"),
        ("It is (for a review, see Mendel, 1866).", "Mendel, 1866"),
        ("It is (Royal Society, n.d.).", "Royal Society, n.d."),
        (
            "As Mendel (1866) argues, it is (Hooke, 1665, as cited in Darwin, 1859).",
            "Mendel (1866)",
        ),
        ("It is (NHS, 2020).", "NHS, 2020"),
    ],
)
def test_other_forms_of_citation(sentence, reported):
    assert faults(f"{ALL_CITED} {sentence}", APA) == [("no-entry", reported)]


@pytest.mark.parametrize(
    "sentence",
    [
        "She wrote Wuthering Heights (1847) at home, before the Clean Air Act (1956).",
        "The film Metropolis (1927) shows it. Plessy v. Ferguson (1896) stated otherwise.",
        "It rained (March 2003), as before (Fall 2007) and in his life (Hardy, 1840–1928).",
        "It is so (Mendel, 1866, as cited in Darwin, 1859).",
        "It is so (T. Hardy, personal communication, 3 May 1901).",
        "See the chart (Figure 2), the verse (Genesis 1) and the range [1, 5].",
        "It is so (Godel, 1931), and so (Darwinn, 1859), and so (Crick & Watson, 1953).",
        "It is so (World Health Organization [WHO], 2020), and so (Darwin, 1859/1964).",
        "Mendel (1866) argued so (as cited in Darwin, 1859). Later Mendel (1866) found more.",
        "According to Mendel (1866), as cited in Darwin (1859), it is so.",
        "Darwin (1859) cites Mendel’s (1866) peas.",
        "It is so (Mendel, 1866; Hooke, 1665, both cited in Darwin, 1859).",
        "It is so (Mendel, 1866, in Darwin, 1859), and so (Hooke 1665, zit. nach Darwin 1859).",
        "It is so (Hardy, 1901, personal communication), and so (Eliot 1870, interview).",
        "Animal Farm (1945) shows it, and was followed by Vertigo (1958).",
        "Frankenstein (1818) describes it. In Frankenstein it rains.",
        "They met in Copenhagen. The summit (Copenhagen, 2009) failed (Hurricane Katrina, 2005).",
    ],
)
def test_an_honest_paper_is_left_alone(sentence):
    assert faults(f"{ALL_CITED} {sentence}", APA) == []


@pytest.mark.parametrize(
    ("citation", "entry"),
    [
        ("NICE, 2020", "National Institute for Health and Care Excellence (2020) Asthma. London."),
        ("UNICEF, 2020", "United Nations Children's Fund. (2020). Averting a crisis."),
        ("DfE, 2020", "Department for Education (2020) Keeping children safe. London."),
        ("Defra, 2019", "Department for Environment, Food and Rural Affairs (2019) Clean air."),
        ("USDA, 2019", "U.S. Department of Agriculture. (2019). Crops."),
        ("Office for National Statistics, 2021", "ONS (2021) Census. Newport."),
        ("DSM-5, 2013", "American Psychiatric Association. (2013). Diagnostic statistical manual."),
        ("Boehm, 1909", "Böhm, E. (1909). Kapital. Wagner."),
        ("Walesa, 1987", "Wałęsa, L. (1987). A way of hope. Holt."),
        ("Vygotsky, 1978", "Vygotskij, L. (1978). Mind in society. Harvard."),
        ("Du Bois, 1903", "DuBois, W. E. B. (1903). The souls of black folk. McClurg."),
        ("Hooks, 1994", "hooks, b. (1994). Teaching to transgress. Routledge."),
        ("mendel, 1866", "Mendel, G. (1866). Versuche. Brünn."),
        ("Le et al., 2014", "Le, Q., & Mikolov, T. (2014). Distributed representations. ICML."),
        ("Wikipedia, 2019", "Oil painting. (2019, December 8). In Wikipedia."),
        ("Britannica, 2019", "Inflation. (2019). https://www.britannica.com/money/inflation"),
        ("Darwin, in press", "Darwin, C. (in press). Letters since 1822."),
    ],
)
def test_a_work_may_be_cited_in_other_words_than_its_entry_has(citation, entry):
    entries = sorted([*APA, entry], key=str.casefold)
    assert faults(f"{ALL_CITED}\nAnd so ({citation}).", entries) == []


def test_what_stands_around_a_list_is_no_uncited_entry():
    note = Block("This source was useful, and it says much that the others do not say at all.")
    blocks = [
        Block("References", "contents"),
        Block(ALL_CITED),
        Block("References", "heading"),
        *(block for each in APA[:2] for block in (Block(each, "reference"), *[note] * 4)),
        *(Block(each, "reference") for each in APA[2:]),
    ]
    check = check_citations(Document.from_blocks(blocks))
    assert (check.entries, check.not_checked, check.facts) == (4, (), ())
    assert faults(ALL_CITED, [*APA, "Image credits", "Lange, D. (1936). Migrant mother."]) == []


def test_of_one_authors_works_the_year_tells_which_is_cited():
    later = "Darwin, C. (1871). The descent of man. London: John Murray."
    undated = "Darwin, C. (n.d.). Letters, 1822–1882. London: John Murray."
    entries = [APA[0], later, undated, *APA[1:]]
    assert faults(f"{ALL_CITED} So (Darwin, n.d.).", entries) == [("never-cited", later)]


def test_mla():
    text = "She laughs (Austen 12), as lamps do (“Street Lighting” 652), and weeps (Eliot 40-41)."
    assert faults(text, MLA, "Works Cited") == [
        ("no-entry", "Eliot 40-41"),
        ("never-cited", MLA[1]),
    ]
    assert (
        faults(text.replace("(Eliot 40-41)", "in Jude the Obscure (7)"), MLA, "Works Cited") == []
    )


def test_mla_by_title_alone_and_with_parts_of_a_work():
    entries = [*MLA[:2], "Shakespeare, William. Hamlet. Penguin, 1980."]
    text = "So (Austen 12; Hardy 3). Hamlet doubts (3.1.56) as others do (Sonnet 18), (Pg 4)."
    assert faults(text, entries, "Works Cited") == []


def test_vancouvers_round_numbers():
    entries = [f"{number}. {each}" for number, each in enumerate(APA, 1)]
    text = "So it is (1), and so (2,3). Darwin (1859) showed it in the patients (120), too (6)."
    assert faults(text, entries) == [("no-entry", "(6)"), ("never-cited", entries[3])]


@pytest.mark.parametrize("label", ["[{}] ", "{}. ", ""])
def test_numbers_that_are_typed_or_kept_by_the_word_processor(label):
    entries = [label.format(number) + each for number, each in enumerate(APA, 1)]
    assert faults("So [1], [2]–[4], in the interval [1, 9] of x[7].", entries) == []
    assert faults("So [1] to [3], [2 and 4], with a median of 14 [11-19].", entries) == []
    assert faults("So [1, 2], and [4, p. 3] with [9].", entries) == [
        ("no-entry", "[9]"),
        ("never-cited", entries[2]),
    ]


def test_footnotes():
    notes = [
        "1. Jane Austen, Pride and Prejudice (London: Egerton, 1813), 12.",
        "2. George Eliot, Middlemarch (Edinburgh: Blackwood, 2071), 45–21.",
        "3. The lamps are to be replaced by then, 2040.",
        "4. The aim is net zero (2050), as the court held in 2019: 5-4.",
        "5. However, see Jane Austen, Pride and Prejudice (London: Egerton, 1813), 3.",
        "6. Oxford English Dictionary, 2nd ed. (Oxford: Clarendon, 1989), s.v. “lamp.”",
    ]
    assert faults("So it is.", MLA[:2], "Bibliography", notes) == [
        ("no-entry", "George Eliot"),
        ("future-year", "2071"),
        ("backward-pages", "45–21"),
    ]


@pytest.mark.parametrize(
    ("text", "entries", "heading", "gap"),
    [
        (ALL_CITED, [], "Conclusion", "no-list"),
        ("So (1), and (2), and (3-30).", APA, "References", "unknown-style"),
        ("Nothing is cited here.", APA, "References", "unknown-style"),
        ("So (Darwin, 1859).", APA, "Bibliography", "bibliography"),
        ("So [1].", [f"[{n}] {APA[0]}" for n in range(1, 9)], "References", "few-cited"),
        (
            "So.1 And so.2,3 Darwin (1859) showed it.4",
            [f"{number}. {each}" for number, each in enumerate(APA, 1)],
            "References",
            "few-cited",
        ),
        (ALL_CITED, [APA[0], "https://a.example", "https://b.example"], "References", "few-match"),
        (
            "So (Darwin, 1859; Abel, 1824; Bohr, 1913; Curie, 1903; Dirac, 1928; Euler, 1748; "
            "Fermi, 1934).",
            [APA[0], "and a piece of anoth"],
            "References",
            "few-match",
        ),
    ],
)
def test_what_cannot_be_told_is_said_to_be_unchecked(text, entries, heading, gap):
    check = check_citations(paper(text, entries, heading))
    assert (check.not_checked, check.facts) == ((gap,), ())


def test_an_entry_that_a_page_break_cut_in_two_is_one():
    entries = [*APA[:2], "Watson, J. D., &", "Crick, F. H. C. (1953). Molecular structure.", APA[3]]
    check = check_citations(paper(ALL_CITED.replace(" & Crick", " et al."), entries))
    assert (check.entries, check.facts) == (4, ())


def test_plain_text_is_read_into_the_same_list():
    prose = f"The matter has been argued over for a very long time by many people. {ALL_CITED}"
    check = check_citations(read_text("\n\n".join([prose, "References", *APA[:3]])))
    assert [(each.kind, each.text) for each in check.facts] == [("no-entry", "WHO, 2020")]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Paine, T. (2031). Common sense. Retrieved May 3, 2024.", ["2031"]),
        ("Paine, Thomas. Common Sense. Bell, 2028. Accessed 3 May 2024.", ["2028"]),
        ("Paine, T. (2027). In press.", []),
        ("United Nations. (2015). The agenda, 2030. Sensors, 19, 2045.", []),
        ("United Nations. (n.d.). Outlook, 2050.", []),
        ("Paine, T. (in press). Outlook, 2050.", []),
        ("Smart Energy, IEEE Std. 2030.5-2018. Working Paper (2018), 2018-03, 3: 41205-4.", []),
        ("Nature, 171(4356), 738–737.", ["738–737"]),
        ("Nature 171 (1953): 145-23.", ["145-23"]),
        ("In Essays (pp. 123-45, 198-02). Mind, 7, 1098-102, and 9: 98–104.", []),
        ("Rome, vol. 2, 264-146 BC. Report 98-12. ISSN 1476-0687. doi:10.1038/5, 2019-03-02.", []),
        ("https://example.org/3:45-21 and 2019;12:034501-1.", []),
        ("ISBN 978-0-306-40615-7. ISBN-10: 0-8044-2957-X. ISBN 0306406152 200 pages.", []),
        ("ISBN 978-0-306-40615-8. ISBN 0-306-40615-3.", ["978-0-306-40615-8", "0-306-40615-3"]),
    ],
)
def test_what_cannot_be_right(entry, expected):
    assert [span.of(entry) for _, span in impossible(entry, 2026)] == expected


def test_any_one_wrong_digit_of_an_isbn_is_caught():
    for isbn in ("9780306406157", "0306406152"):
        for place in range(3, len(isbn)):
            for digit in set("0123456789") - {isbn[place]}:
                wrong = isbn[:place] + digit + isbn[place + 1 :]
                assert [kind for kind, _ in impossible(f"ISBN {wrong}.", 2026)] == ["bad-isbn"]


def test_no_rising_range_runs_backwards_however_it_is_shortened():
    draw = random.Random(0)
    for _ in range(500):
        first = str(start := draw.randint(1, 3000))
        last = str(start + draw.randint(1, 60))
        same = next(at for at in range(5) if len(first) < len(last) or first[at] != last[at])
        assert not list(impossible(f"pp. {first}–{last[draw.randint(0, same) :]}.", 2026))
