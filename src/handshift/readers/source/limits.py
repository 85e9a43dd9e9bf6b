"""How much a document may hold. Each limit is checked before the work that it bounds."""

FILE_BYTES = 200_000_000
UNPACKED_BYTES = 64_000_000
PDF_UNPACKED_BYTES = 500_000_000
TAGS = 2_000_000
RTF_CODES = 6_000_000
MARKDOWN_MARKS = 150_000
TEX_TOKENS = 1_500_000
TEX_INPUTS = 1_000
ENTITIES = 50_000
ENTITY_BYTES = 12_000_000
PARTS = 20_000
CONVERSION_SECONDS = 60
STYLE_CHARACTERS = 3_000_000
SELECTOR_STEPS = 10_000_000
NESTING = 250
MARKDOWN_NESTING = 50
PAGES = 3_000
PAGE_CHARACTERS = 100_000
CHARACTERS = 12_000_000
WORDS = 1_500_000
LINES = 400_000
PARAGRAPHS = 200_000

SAVE_AS_TEXT = "Save it as plain text, or split it into parts."
_SPLIT_IT = "Split it into parts."


class UnreadableError(Exception):
    """A cause and a remedy, before the file's name is put in front of them."""


def check(amount: float, limit: int, unit: str, remedy: str = _SPLIT_IT) -> None:
    if amount > limit:
        raise too_large(limit, unit, remedy)


def too_large(limit: int, unit: str, remedy: str = _SPLIT_IT) -> UnreadableError:
    return UnreadableError(f"too large: over the limit of {limit:,} {unit}. {remedy}")


def check_nesting(depth: int, limit: int = NESTING) -> None:
    if depth > limit:
        raise UnreadableError(f"nested more than {limit} levels deep. Save it as plain text.")


def check_text(text: str) -> None:
    check(len(text), CHARACTERS, "characters")
    if len(text) > 2 * WORDS:
        check(len(text.split(maxsplit=WORDS)), WORDS, "words")


def damaged(kind: str) -> UnreadableError:
    return UnreadableError(
        f"damaged or incomplete {kind} file. Download it again, or open it and save a new copy."
    )
