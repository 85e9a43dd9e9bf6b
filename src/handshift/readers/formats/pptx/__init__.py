"""PowerPoint's slides in the order of the show, each followed by its speaker's notes."""

from functools import cache, partial

from handshift.readers.formats.collector import Collector
from handshift.readers.formats.docx.relationships import Relationships
from handshift.readers.formats.pictures import loader
from handshift.readers.formats.pptx.looks import Palette, number
from handshift.readers.formats.pptx.slide import SlideReader
from handshift.readers.formats.properties import word_properties
from handshift.readers.layout.drafts import Extraction
from handshift.readers.source import limits
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.markup import Element, local_name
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
    collector, picture = Collector(), loader(data, ".pptx")
    designs: dict[str, tuple[Element, Palette]] = {}
    for entry in listed:
        identifier = next((value for key, value in entry.items() if str(key).endswith("}id")), "")
        name = related(main).target(str(identifier))
        if (slide := package.part(name)) is None:
            raise limits.damaged(".pptx")
        layout = related(name).name_of("slideLayout")
        master = related(layout).name_of("slideMaster")
        design = {each: sheet for each in (layout, master) if (sheet := part(each)) is not None}
        palette = Palette([slide, *design.values()], part(related(master).name_of("theme")))
        SlideReader(collector, picture, related(name), palette, size).read(slide)
        designs |= {each: (sheet, palette) for each, sheet in design.items()}
        if (notes := package.part(name := related(name).name_of("notesSlide"))) is not None:
            SlideReader(collector, picture, related(name)).read(notes)
    for name, (sheet, palette) in designs.items():
        SlideReader(collector, picture, related(name), palette, size).read_design(sheet)
    properties = word_properties(package, "docProps/core.xml", "docProps/app.xml")
    return collector.finish()._replace(properties=properties)
