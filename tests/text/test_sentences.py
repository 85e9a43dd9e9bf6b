from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.text.sentences import sentence_starts
from handshift.text.words import split_words

# A bar stands before the first word of each sentence but the first.
MARKED = [
    "Smith et al. (2019) found it. |Jones et al. [4] did not.",
    "It was shown by Smith et al. |The rest followed.",
    "Some cities, e.g. Paris, i.e. The Capital, grew. |Others (cf. Rome) did not.",
    "See p. 4, pp. 10-12, vol. II, no. 3 and Fig. 2. |Then stop.",
    "So did I. |Then we left.",
    "So did I. |Mary stayed.",
    "It began in World War I. |Germany lost.",
    "A book by I. Newton and J. A. Smith. |It sold.",
    "They need vitamin C. |The sailors had none.",
    "The U.S. Army left the U.S. |It came back at 3 p.m. Tuesday.",
    "He said no. |Mary ate a fig. |Peter waited 5 ms. |John left.",
    "Ask Ms. He on Main St. |She knows St. Paul.",
    "Was it plan B? |Mary thought so.",
    "It was John's. |Mary didn't. |Peter did.",
    "Solve for x. |Newton could.",
    "In Roe v. Wade it held. |We scored 5. |Nobody cared.",
    "Born c. 1564, he died on Apr. 23. |Many mourned.",
    "Städte, z. B. Berlin, wuchsen (vgl. S. 4). |Dörfer nicht.",
    'Dr. Lee paid 3.50 to J. Doe. "|Why?" he asked.\n|Nobody knew',
    "A heading\n\n|wrapped\nLine",
    "我们参加会议。|他们没有。",
    "یہ کتاب ہے۔ |وہ قلم ہے۔",
]


def marked(text):
    words = split_words(text)
    starts = words.starts[sentence_starts(words)][1:].tolist()
    return "|".join(text[start:end] for start, end in pairwise([0, *starts, len(text)]))


@pytest.mark.parametrize("expected", MARKED)
def test_sentences_start_where_a_reader_starts_them(expected):
    assert marked(expected.replace("|", "")) == expected


@given(st.lists(st.sampled_from(["I", "p", "al", "The", "4", "½", "ﬁ", ". ", ".", " ", "\u200b"])))
def test_a_blank_line_ends_a_sentence_whatever_stands_before_it(pieces):
    assert marked("So " + "".join(pieces) + "\n\nthen").endswith("|then")
