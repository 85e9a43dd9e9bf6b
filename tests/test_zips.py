import io
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest

from handshift import HandshiftError
from handshift.corpora.storage import CorpusFiles
from handshift.models.archive import load_arrays
from handshift.readers.source.archives import open_archive
from handshift.readers.source.limits import UnreadableError
from handshift.readers.source.package import Package
from handshift.zips import Zip, ZipError


def zipped(files, method=zipfile.ZIP_DEFLATED, comment=b""):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        archive.comment = comment
        for name, data in files.items():
            archive.writestr(name, data)
    return bytearray(content.getvalue())


@pytest.mark.parametrize("is_zip64", [False, True])
@pytest.mark.parametrize("comment", [b"", b"c" * 60_000], ids=["plain", "comment"])
def test_entries_are_counted_whatever_the_zip_declares(monkeypatch, is_zip64, comment):
    if is_zip64:
        monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    data = zipped(dict.fromkeys("abcde", ""), comment=comment)
    struct.pack_into("<HH", data, data.rindex(b"PK\x05\x06") + 8, 1, 1)
    assert len(Zip(bytes(data), 5).entries) == 5
    with pytest.raises(ZipError, match="too many"):
        Zip(bytes(data), 4)


def test_the_entries_of_a_document_inside_a_zip_are_not_the_zip_s():
    inner = bytes(zipped(dict.fromkeys("abcde", "")))
    assert len(Zip(bytes(zipped({"a.docx": inner}, zipfile.ZIP_STORED)), 1).entries) == 1


def read_download(path):
    with open_archive(path, path.name) as archive:
        archive.read("kind.npy")


@pytest.mark.parametrize("fault", ["cut short", "damaged", "password", "packing", "understated"])
@pytest.mark.parametrize(
    "read",
    [
        read_download,
        lambda path: Package(path.read_bytes(), "Word").content("kind.npy"),
        lambda path: CorpusFiles(path).read("kind.npy"),
        lambda path: load_arrays(path, "toy", 1),
    ],
    ids=["download", "document", "corpus", "model"],
)
def test_every_reader_of_zips_explains_every_fault(tmp_path: Path, read, fault):
    files = {}
    for name, value in (("kind.npy", "toy"), ("version.npy", 1)):
        np.save(content := io.BytesIO(), value)
        files[name] = content.getvalue()
    (path := tmp_path / "a.zip").write_bytes(zipped(files))
    read(path)
    data = zipped(files, zipfile.ZIP_BZIP2 if fault == "packing" else zipfile.ZIP_DEFLATED)
    listing = data.index(b"PK\x01\x02")
    if fault == "cut short":
        del data[-30:]
    elif fault == "damaged":
        data[50] ^= 0xFF
    elif fault == "password":
        data[listing + 8] |= 1
    elif fault == "understated":
        struct.pack_into("<I", data, listing + 24, 10)
    path.write_bytes(data)
    with pytest.raises((HandshiftError, UnreadableError), match=r"^[^\n]+\. [A-Z][^\n]+\.$"):
        read(path)
