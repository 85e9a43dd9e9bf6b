"""For each kind of finding: its name, how honest work comes to have it, and what to ask."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    innocent: tuple[str, ...]
    #: `{where}` stands for the finding's paragraphs.
    questions: tuple[str, ...]


KINDS = {
    "quotation": Kind(
        "Much quotation without credit",
        (
            "The citation is there in a form that was not recognised, such as the writer’s name in "
            "the sentence or one reference for several quotations.",
            "The task was to discuss a set text, whose source was taken as understood.",
            "The words are speech in a story or from the student’s own interviews.",
        ),
        (
            "Whose words are the quotations in {where}, and where did you find them?",
            "How were you taught to cite a quotation in this course?",
        ),
    ),
    "source": Kind(
        "Wording that matches a source",
        (
            "Notes were copied from a reading, and later mistaken for the student’s own words.",
            "The student meant to credit the source, and did not know that borrowed wording needs "
            "quotation marks too. A footnote can also be lost when a file is converted.",
            "Both texts draw on a third, such as a lecture, a definition or a standard method.",
            "The other text is the later one, or is by the student. No dates were compared.",
        ),
        (
            "What did you read while you wrote {where}, and how did you take notes from it?",
            "Can you explain the point of that passage in other words?",
            "How were you taught to credit words that you take from a source?",
        ),
    ),
    "classmate": Kind(
        "Wording that a classmate has too",
        (
            "The classmate copied from this student, with or without their knowledge.",
            "Both took the words from a reading, a lecture, a tutor or a website that was not "
            "among the sources.",
            "They were allowed to work together, or believed that they were.",
            "A file was handed in, or filed, under the wrong name.",
        ),
        (
            "When and how did you write {where}?",
            "Did you work with anyone, or could anyone have seen your work or your computer?",
            "What did you understand about working together on this task?",
        ),
    ),
    "leftovers": Kind(
        "Text that looks like a chatbot’s leftovers",
        (
            "A chatbot was used only to find a source, to translate or to proofread, which the "
            "course may allow.",
            "A link was copied from a page or a person who had it from a chatbot.",
            "The words come from a template, are quoted on purpose, or are the student’s own.",
        ),
        (
            "How did the marked words in {where} come to be there?",
            "If you used a chatbot, what did you ask of it, and do you still have the exchange?",
        ),
    ),
    "inserted": Kind(
        "Text that was inserted under another name",
        (
            "The student worked on a borrowed, shared or second-hand computer, or the word "
            "processor was set to a nickname.",
            "A tutor or a proofreader moved or retyped the student’s own words, which shows as an "
            "insertion.",
            "Help from that person was allowed, or the work was a group’s.",
        ),
        (
            "Who typed the tracked changes in {where}, and on which computer?",
            "Did anyone help with this work, and what did you understand the course to allow?",
        ),
    ),
    "machine": Kind(
        "Wording like a language model’s",
        (
            "The student’s own text was corrected by a grammar checker or another writing aid.",
            "It was written in another language, and translated by software.",
            "The student writes in a polished or well-drilled way, or has learned from reading "
            "such text.",
            "The test is wrong by chance, as it is for some people’s texts.",
        ),
        (
            "Which tools did you use for {where}, including any for spelling, grammar or "
            "translation?",
            "Do you have the text as it was before you used them?",
            "What did you understand the course to allow?",
        ),
    ),
    "known": Kind(
        "A style unlike the earlier work",
        (
            "The student has improved, or took more time and care.",
            "The task or the subject is of another kind, or the earlier work was an exam.",
            "A tutor, a proofreader or a grammar checker gave help that was allowed.",
            "The earlier work is not all this student’s, or was tied to the wrong name.",
            "The test is wrong by chance, as it is for some honest essays.",
        ),
        (
            "Is all of the earlier work that this was compared with your own?",
            "What did you do differently for this piece, and who read it before you handed it in?",
        ),
    ),
    "disguises": Kind(
        "Disguised characters",
        (
            "Text that is pasted from a web page or a PDF often brings invisible characters along.",
            "Someone who types in two alphabets can mix letters that look the same.",
            "A conversion, a scan or assistive software put them there.",
        ),
        ("Which programs and keyboards did you use, and did you paste or convert any of {where}?",),
    ),
    "missed": Kind(
        "A part that could not be read",
        (
            "A page was scanned or photographed, or a figure holds text.",
            "The program that saved the file stores text in a way that Handshift cannot read.",
        ),
        ("How was this file made, and can you send the document that it was made from?",),
    ),
    "style": Kind(
        "A change of style",
        (
            "The parts were written at different times, or one was revised much more.",
            "The subject or the kind of writing changes, as from a story to an argument.",
            "A tutor, a proofreader or a grammar checker corrected only a part.",
            "The passage closely follows a source that it credits, or is a quotation that was "
            "read as the student’s prose.",
            "The test is wrong by chance, as it is for some texts by one writer.",
        ),
        (
            "In what order did you write the parts, and when did you write {where}?",
            "Did anyone comment on that part or correct it?",
            "How does that part fit into your argument?",
        ),
    ),
    "links": Kind(
        "A link to other students",
        (
            "Files share names, dates and editing sessions through a borrowed computer, or a form "
            "that a few students passed around.",
            "Essays can read alike through one tutor, one writing aid, or a subject that the rest "
            "of the class did not write on.",
            "This student lent their own file to another, or the link is a matter of chance.",
        ),
        (
            "Which computer did you use, and did you start from anyone else’s file or share yours?",
            "Did you and anyone else in the class have help from the same person or program?",
        ),
    ),
    "reworded": Kind(
        "The same points in other words",
        (
            "Two writers who answer one question from the same lectures often make the same "
            "points in the same order.",
            "The passage is an honest paraphrase, whose credit was not recognised.",
            "The other writer followed this student.",
        ),
        ("Where do the ideas in {where} come from, and how did you decide on their order?",),
    ),
    "own": Kind(
        "Wording from other work under the student’s name",
        (
            "The other file is a draft of this one, or this work was meant to build on it.",
            "The course allows students to use their own work again, or they thought that it did.",
        ),
        ("Had you written {where} for another purpose, and did you ask about using it again?",),
    ),
    "set-aside": Kind(
        "Text that was set aside on a guess",
        (
            "The guess is right: the words are the assignment, a declaration, a set reading or "
            "the student’s own draft.",
        ),
        ("Were you given any wording to use in this work?",),
    ),
}
#: About facts that are no finding.
OF_CITATIONS = "Can you show the works that are cited or listed in {where}?"
OF_DRAFTS = "When and how did you write {where}, which the drafts before did not have?"
FIRST_QUESTIONS = (
    "How did you go about this work, from the first idea to handing it in?",
    "Do you have notes, drafts or a version history that you would like to show?",
)
LAST_QUESTIONS = ("Is anything in this file wrong, or is there anything else that we should know?",)
