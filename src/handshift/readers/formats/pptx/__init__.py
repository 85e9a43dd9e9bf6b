"""PowerPoint's slides in the order of the show, each followed by its speaker's notes."""

from functools import cache, partial

from handshift.readers.formats.collector import Collector
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.pptx.looks import Palette, number
from handshift.readers.formats.pptx.slide import SlideReader, picture_area
from handshift.readers.formats.properties import word_properties
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, local_name, text_in
from handshift.readers.source.package import Package


def extract(data: bytes) -> Extraction:
    package = Package(data, ".pptx")
    # Many slides share a layout, a master and a theme.
    part, related = cache(package.part), cache(partial(Relationships, package))
    main = related("").name_of("officeDocument") or "ppt/presentation.xml"
    root = part(main)
    if root is None or local_name(root.tag) != "presentation":
        raise UnreadableError("no slides are inside it. Open it and save it as .pptx.")
    size = number(root.find("{*}sldSz"), "cx"), number(root.find("{*}sldSz"), "cy")
    listed = root.findall("{*}sldIdLst/{*}sldId")
    limits.check(len(listed), limits.PAGES, "slides")
    collector, pictured = Collector(), []
    designs: dict[str, tuple[Element, Palette]] = {}
    for place, entry in enumerate(listed, 1):
        identifier = next((value for key, value in entry.items() if str(key).endswith("}id")), "")
        name = related(main).target(str(identifier))
        if (slide := package.part(name)) is None:
            raise limits.damaged(".pptx")
        layout = related(name).name_of("slideLayout")
        master = related(layout).name_of("slideMaster")
        design = {each: sheet for each in (layout, master) if (sheet := part(each)) is not None}
        palette = Palette([slide, *design.values()], part(related(master).name_of("theme")))
        SlideReader(collector, package, related(name), palette, size).read(slide)
        designs |= {each: (sheet, palette) for each, sheet in design.items()}
        if (notes := related(name).part("notesSlide")) is not None:
            SlideReader(collector, package, related(name), Palette([], None)).read(notes)
        if 2 * picture_area(slide) > size[0] * size[1] and not text_in(slide).strip():
            pictured.append(str(place))
    for name, (sheet, palette) in designs.items():
        SlideReader(collector, package, related(name), palette, size).read_design(sheet)
    extraction = collector.finish()
    if pictured and not extraction.drafts:
        raise UnreadableError("its slides are pictures, not text. Ask for the original slides.")
    return extraction._replace(
        properties=word_properties(package, "docProps/core.xml", "docProps/app.xml"),
        missed=[*extraction.missed, *([_only_pictures(pictured)] if pictured else [])],
    )


def _only_pictures(places: list[str]) -> str:
    named = ", ".join(places[:10]) + " and others" * (len(places) > 10)
    subject = f"Slides {named} hold" if places[1:] else f"Slide {named} holds"
    return f"{subject} only pictures, which were not read. Look at whether they show text."
