"""Small PDFs, drawn line by line."""

from string import ascii_lowercase

from handshift.readers import read_bytes

BODY = [
    "A returning forager knows only how sweet her own load is, and how long she had to wait before "
    "a younger bee relieved her of it. From those two facts she decides whether to dance. If the "
    "wait was short, the hive has room for more nectar, and she sends others to her flowers.",
    "Nobody in the hive compares one patch with another, and yet the colony moves its workers to "
    "the best one within a few hours. Each bee follows a rule that would be useless on its own. "
    "Taken together, the rules do the work that a manager would do in a factory, and do it faster.",
    "It is tempting to call this wisdom, but a thermostat is wise in just the same sense. What "
    "deserves our attention is how little each part needs to know, and how seldom the whole goes "
    "wrong when some of the parts are lost, as they are on every wet or windy afternoon in June.",
]
_LETTERS = (444, 500, 444, 500, 444, 333, 500, 500, 278, 278, 500, 278, 778)
_LETTERS += (500, 500, 500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444)
_TIMES = dict(zip(ascii_lowercase, _LETTERS, strict=True)) | dict.fromkeys(" ,.:", 250)
_TIMES |= {"I": 333, "J": 389, "M": 889, "W": 944, "F": 556, "P": 556, "S": 556}
_FONTS = "/F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>"


def line(text, x, y, size=10, font="F"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET "


def wrap(text, width):
    """Lines of about so many characters, filled by their width in Times."""
    lines = []
    for word in text.split():
        longer = f"{lines[-1]} {word}" if lines else ""
        if lines and sum(_TIMES.get(each, 680) for each in longer) <= 410 * width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def column(paragraphs, x=72, top=700, width=80):
    drawn = []
    for text in paragraphs:
        for each in wrap(text, width):
            drawn.append(line(each, x, top))
            top -= 12
        top -= 8
    return drawn


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def read_pages(*pages, fonts="", resources="", catalog="", objects=None):
    """Each page is a list of drawings. The pages are objects 100, 101 and so on."""
    numbers = range(100, 100 + len(pages))
    kids = " ".join(f"{number} 0 R" for number in numbers)
    parts = {
        1: f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        2: f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]"
        f"/Resources<</Font<<{_FONTS}{fonts}>>{resources}>>>>",
        **(objects or {}),
    }
    for number, drawn in zip(numbers, pages, strict=True):
        parts[number] = (
            f"<</Type/Page/Parent 2 0 R/Contents {number + 100} 0 R/StructParents {number}>>"
        )
        parts[number + 100] = stream("".join(drawn))
    whole = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in parts.items())
    data = f"%PDF-1.7\n{whole}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")
    return read_bytes(data, "essay.pdf")


def read(*drawn, **parts):
    return read_pages(drawn, **parts)


def texts(document, role):
    return [paragraph.text for paragraph in document.paragraphs if paragraph.role == role]


def body(document):
    return texts(document, "body")
