"""The cases are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handshift.machine.leftovers import find_leftovers
from handshift.text.document import Block, Document

#: What is between « and » is the leftover.
FOUND = {
    "opening": [
        "«Certainly! Here’s a 500-word essay on the causes of the war:»",
        "«Sure, here is an essay about artificial intelligence.» AI includes many things.",
        "«Here is a revised version of your essay.»",
        "«Certainly! Here is an essay on the topic that you asked for:»",
        "«Sure! Here is a short essay about our work and the places we are attached to:»",
        "«Here is a revised version of your essay, with the changes you asked for:»",
        "«Of course! I'd be happy to help you write this essay.»",
        "«Cer\u200btainly! He\u200bre's an essay on tides:»",
        "**«Certainly! Here's a 500-word essay on tides:»**",
        "«Сertainly! Here's the essay:»",
    ],
    "closing": [
        "It ended there. «Would you like me to expand on any of these points?»",
        "«Let me know if you want me to make it more formal.»",
        "«Feel free to adjust this essay to fit your own voice.»",
    ],
    "disclaimer": ["«As an AI language model, I» cannot attend a concert."],
    "citation": [
        "Wages fell.«:contentReference[oaicite:3]{index=3}» Prices rose.",
        "ChatGPT writes essays, the report says. «[oaicite:0]»",
        "Wages fell. \ue200«cite\ue202turn0search4\ue202turn1news2\ue201»",
        "Wages fell«【12†source】».",
        "ChatGPT helps students write essays «[oaicite:0]».",
        "İzmir grew «[cite: 4, 5]».",
    ],
    "link": ["Wages. https://example.org/ai/says?id=1&«utm_source=chatgpt.com»"],
    "placeholder": [
        "I wish to study at «[Insert University Name]».",
        "«[Insert a personal example]»",
    ],
}
INNOCENT = [
    "ChatGPT marks links (?utm_source=chatgpt.com) so sites know.",
    "I asked Claude for help. Would you like me to expand this essay? That was its last line.",
    "Thanks for the feedback. Would you like me to rewrite the conclusion?",
    "Of course! Here is the essay you asked for.",
    "ChatGPT marks its links with ?utm_source=chatgpt.com so that sites know.",
    "Dear Professor Lee, I have attached my essay. Please let me know if you need any changes.",
    "I have attached my essay. Would you like me to shorten it?",
    "Here is the revised version of my essay, with the changes you asked for.",
    "Here is the revised essay with the changes you asked for.",
    "Sure! Here is a draft of my essay.",
    "Sure! Here is a revised draft with the changes you asked for.",
    "Sure! Here is an essay on tides. I have attached my notes too.",
    "Of course, here is the central problem of the story: nobody listens.",
    "Of course! Here is the central problem of the essay: nobody listens.",
    "Certainly, here is the answer that Kant would give.",
    "Okay, here's the story of how I broke my arm.",
    "My tutor looked up. Do you want me to rewrite it? I asked.",
    "My tutor looked up. Would you like me to rewrite it? I asked.",
    "As an AI, I have watched humans for a hundred years",
    "As an AI language model, I cannot have opinions. This is the sentence that ChatGPT gave me",
    "ChatGPT: As an AI language model, I cannot check that. Would you like me to rephrase it?",
    "It opened with *As an AI language model, I cannot* and that was that.",
    "Form letters that open with Dear [Insert Name] insult the reader.",
    "She studied at [University Name] (names removed for blind review).",
    "It leaves tokens such as [oaicite:0], [cite: 4] and turn0search1.",
    "[oaicite:0] is what ChatGPT leaves behind.",
    "Here is the problem: nobody asked the villagers.",
    "Of course, here is where the story begins to go wrong.",
    "Sure, the essay is long.",
    "Would you like me to believe that? Let me know if you want to come.",
    "He wrote “Certainly! Here is your essay:” at the top, and “[Your Name]” below it.",
    'It said, "As an AI language model, I cannot help."',
    "ChatGPT leaves tokens such as [oaicite:0] in its replies.",
    "Links from ChatGPT often end in ?utm_source=chatgpt.com, which gives them away.",
    "Chatbots often begin with the phrase As an AI language model, I cannot.",
    "The token `turn0search0` means nothing.",
    "It was [sic] their turn [emphasis added], as in [12] and [your text](https://example.org).",
    "See https://example.org/?utm_source=newsletter for more.",
]


def find(*blocks):
    return find_leftovers(Document.from_blocks(blocks))


@pytest.mark.parametrize(("kind", "case"), [(k, case) for k in FOUND for case in FOUND[k]])
def test_a_leftover_is_found_with_its_place(kind, case):
    [found] = find(Block("Title", "title"), Block(case.replace("«", "").replace("»", "")))
    start, end = case.index("«"), case.index("»")
    assert (found.kind, found.text, found.paragraph) == (kind, case[start + 1 : end], 2)
    assert (found.start, found.end) == (len("Title\n\n") + start, len("Title\n\n") + end - 1)


@pytest.mark.parametrize("text", INNOCENT)
def test_what_is_quoted_discussed_or_ordinary_is_not(text):
    assert not find(Block(text))


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["I asked ChatGPT about tides, and so it began.", "Sure! Here's an essay on tides:"],
        ["ChatGPT often refuses.", "As an AI language model, I cannot give opinions."],
        [
            "Dear teacher,",
            "I hope you are well.",
            "Let me know if you want me to add more sources.",
        ],
    ],
)
def test_the_paragraphs_before_it_can_show_that_it_is_innocent(paragraphs):
    assert find(Block(paragraphs[-1])) and not find(*map(Block, paragraphs))


def test_a_paragraphs_role_and_the_line_before_it_count():
    reply = "Certainly! Here is an essay on tides:"
    assert not find(Block(reply, "quotation"), Block("[Your Name]", "given"))
    assert not find(Block("The chatbot replied:"), Block(reply))
    assert find(Block("https://example.org/?utm_source=chatgpt.com", "reference"))


@given(st.text(), st.text())
def test_offsets_hold_in_any_text(before, after):
    document = Document.from_blocks([Block(f"{before} [oaicite:1] {after}")])
    for each in find_leftovers(document):
        assert document.text[each.start : each.end] == each.text == "[oaicite:1]"


@pytest.mark.parametrize(
    "before", ["The model of supply is simple.", "Claude Monet painted.", "The feedback loop grew."]
)
def test_an_ordinary_use_of_a_chatbot_s_name_excuses_nothing(before):
    assert find(Block(before), Block("Would you like me to expand this essay?"))
