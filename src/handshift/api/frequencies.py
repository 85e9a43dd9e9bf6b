"""Document frequencies from a user's folder, for `--idf-from`."""

from pathlib import Path

from handshift.errors import HandshiftError
from handshift.progress import Track, untracked
from handshift.readers import read
from handshift.readers.source.folders import find_files
from handshift.reuse.matching.rarity import DocumentFrequencies


def read_idf(folder: Path, track: Track = untracked) -> DocumentFrequencies:
    if not folder.is_dir() or not (files := find_files([folder]).files):
        raise HandshiftError(
            f"{folder}: not a folder of documents to take idf from. Check the path."
        )
    texts = (read(path).text for path in track(files, "Reading for idf", len(files)))
    return DocumentFrequencies.from_texts(texts)
