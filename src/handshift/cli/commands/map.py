"""`handshift map`: distances, trees and plots for a corpus, or for the sections of one book."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from handshift import Document
from handshift.cli.documents import Encoding, for_each_document, named_files
from handshift.cli.output import print_result
from handshift.errors import HandshiftError
from handshift.outputs import Job, check_outputs

app = typer.Typer(add_completion=False)


class Measure(StrEnum):
    cosine = "cosine"
    burrows = "burrows"
    model = "model"


class Format(StrEnum):
    svg = "svg"
    pdf = "pdf"
    png = "png"


class Plot(StrEnum):
    dendrogram = "dendrogram"
    consensus = "consensus"
    components = "components"


@app.command("map")
def map_(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Texts named like Austen_Emma.txt, folders, one book, or a table from stylo.",
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="For the tables, trees and plots.")
    ] = Path("map"),
    words: Annotated[
        int, typer.Option(metavar="N", help="How many of the most frequent words to use.")
    ] = 500,
    culling: Annotated[
        float,
        typer.Option(metavar="PERCENT", help="Use only words that this share of the texts have."),
    ] = 0,
    characters: Annotated[
        int | None, typer.Option(metavar="N", help="Count character N-grams in place of words.")
    ] = None,
    measure: Annotated[
        Measure, typer.Option(help="The distance behind the trees and the edges.")
    ] = Measure.cosine,
    figure_format: Annotated[Format, typer.Option("--format", help="Of the plots.")] = Format.svg,
    figure: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write one plot as SVG, PDF or PNG.")
    ] = None,
    plot: Annotated[Plot, typer.Option(help="The plot for --figure.")] = Plot.dendrogram,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    encoding: Encoding = None,
) -> None:
    """Map the styles of a corpus, or of one book's chapters, with trees and plots."""
    from handshift.api import map_styles as api
    from handshift.readers.frequency_tables import is_frequency_table
    from handshift.report.figures import FIGURE, checked_figure, format_of
    from handshift.report.map.files import map_files
    from handshift.report.map.plots import PLOTS
    from handshift.report.map.terminal import show_map
    from handshift.report.terminal import printable
    from handshift.style.book_text import BookText, read_book
    from handshift.style.maps.result import MapSettings

    try:
        settings = MapSettings(words, measure.value, culling, characters)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    if output.is_file():
        raise typer.BadParameter(f"{printable(output)} is a file, and the output is a folder")
    is_table = len(paths) == 1 and is_frequency_table(paths[0])
    made = map_files(figure_format.value, with_model=not is_table)
    written = {output / name: each for name, each in made.items()}
    kinds = [(path, each.kind) for path, each in written.items()]
    outputs = check_outputs(
        [*kinds, (checked_figure(figure), FIGURE)], job=Job("map", paths), folder=output
    )
    files = () if is_table else named_files(paths, output)
    api.check_count(len(files))
    if table := next(filter(is_frequency_table, files), None):
        raise HandshiftError(f"{table}: is a table of frequencies. Give it alone, or only texts.")
    documents: list[Document] = []
    books: dict[str, BookText] = {}

    def keep(document: Document) -> None:
        """Of a corpus, only the words are kept, which are far smaller."""
        books[document.file or "Text"] = read_book(document)

    status = for_each_document(files, keep if len(files) > 1 else documents.append, encoding)
    if is_table:
        found = api.map_table(paths[0], settings, encoding)
    elif documents:
        found = api.map_sections(documents[0], settings)
    elif books:
        named = zip(api.file_labels(list(books)), books.values(), strict=True)
        found = api.map_books(named, settings)
    else:
        raise typer.Exit(status)
    for path, each in written.items():
        outputs.write(path, each.content(found))
    if figure:
        outputs.write(figure, PLOTS[plot.value](found, format_of(figure)))
    if as_json:
        print_result(found)
    else:
        show_map(found)
        print(f"The tables, trees and plots are in {printable(output)}.")
    raise typer.Exit(status)
