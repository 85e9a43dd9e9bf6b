"""`score_year`: style change solutions scored as PAN's evaluator of one year scores them."""

import os

from handshift.corpora import style_layout, years
from handshift.corpora.storage import CorpusFiles
from handshift.corpora.year_scores import year_measures


def score_year(
    truth: str | os.PathLike[str], solutions: str | os.PathLike[str], year: int
) -> dict[str, dict[str, float]]:
    """The measures of each split, by its folder below `truth`; that of a lone split is ""."""
    years.check_year(year, years.STYLE_YEARS)
    labelled = CorpusFiles(truth, follow_links=True)
    written = CorpusFiles(solutions, follow_links=True)
    whole = year in years.WHOLE_DOCUMENT_YEARS
    pattern = style_layout.DOCUMENT_TRUTH if whole else style_layout.TRUTH
    splits = style_layout.split_files(labelled, pattern)
    return {
        name: year_measures(files, written.inside(name) if len(splits) > 1 else written, year)
        for name, files in splits.items()
    }
