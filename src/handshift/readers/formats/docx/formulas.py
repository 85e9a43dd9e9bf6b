"""Word's formulas (OMML), written out on one line as a person would type them."""

from handshift.readers.source.markup import Element, attributes, local_name

_JOINED_BY = {"den": "/", "sup": "^", "sub": "_", "lim": "_"}


def linear(element: Element) -> str:
    tag = local_name(element.tag)
    if tag == "t":
        return element.text or ""
    if tag.endswith("Pr") or tag in ("del", "moveFrom"):
        return ""
    parts = [text for text in map(linear, element) if text]
    if tag == "d":
        inside = _sign(element, "sepChr", "|").join(parts)
        return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    text = (" " if tag in ("m", "mr", "eqArr", "func", "oMathPara") else "").join(parts)
    if text and (tag in _JOINED_BY or tag == "num"):
        return _JOINED_BY.get(tag, "") + (text if text.isalnum() or len(text) == 1 else f"({text})")
    if tag == "nary":
        return _sign(element, "chr", "∫") + text
    return f"√({text})" if tag == "rad" else text


def _sign(element: Element, name: str, default: str) -> str:
    setting = element.find(f"{{*}}{local_name(element.tag)}Pr/{{*}}{name}")
    return default if setting is None else attributes(setting).get("val", default)
