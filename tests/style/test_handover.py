from random import Random

import pytest

import handshift


@pytest.mark.parametrize(
    ("letters", "separator"),
    [("ཀཁགངཅཆཇཉཏཐ", "་"), ("ሀለሐመሠረሰቀበተ", "፡"), ("ｱｲｳｴｵｶｷｸｹｺ", "")],
    ids=["Tibetan", "Amharic", "half-width katakana"],
)
def test_a_long_text_with_few_spaces_goes_to_the_method_for_books(letters, separator):
    chance = Random(0)
    paragraphs = (
        separator.join("".join(chance.choices(letters, k=2)) for _ in range(80)) + "."
        for _ in range(80)
    )
    assert handshift.find_authors("\n\n".join(paragraphs)).method == "rolling"
