"""The tables of an index, and the way to them from each earlier version."""

from handshift.store.database import Format

# Paths and names are bytes, since a file's name need not be valid Unicode. Texts have a table of
# their own, so that a list of the documents does not read them. Ids are never used twice.
#   reader: the release and the encoding with which the file was read.
#   scheme: that of the stored fingerprints.
#   posted: the scheme under which they are in `postings`, or '' while they are not.
_TABLES_2 = """
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL, name BLOB NOT NULL, digest TEXT NOT NULL,
    student_key BLOB, student_name BLOB, assignment BLOB,
    added TEXT, kept INTEGER NOT NULL DEFAULT 0, words INTEGER,
    reader TEXT NOT NULL DEFAULT '', scheme TEXT NOT NULL DEFAULT '',
    posted TEXT NOT NULL DEFAULT '');
CREATE INDEX documents_by_path ON documents (path);
CREATE INDEX documents_by_name ON documents (name);
CREATE INDEX documents_by_digest ON documents (digest);
CREATE INDEX documents_by_posted ON documents (posted);
CREATE TABLE contents (id INTEGER PRIMARY KEY, fingerprints BLOB NOT NULL, content BLOB NOT NULL);
CREATE TABLE folders (path BLOB PRIMARY KEY, identity TEXT NOT NULL);
CREATE VIRTUAL TABLE postings
    USING fts5 (fingerprints, content = '', columnsize = 0, tokenize = ascii);
CREATE VIRTUAL TABLE posting_places USING fts5vocab (postings, instance);
CREATE VIRTUAL TABLE posting_counts USING fts5vocab (postings, row);
"""

# Version 1 did not say how its fingerprints were made, so they are made again from the text.
_FROM_1_TO_2 = f"""
ALTER TABLE documents RENAME TO documents_1;
{_TABLES_2}
INSERT INTO documents (id, path, name, digest) SELECT rowid, path, name, digest FROM documents_1;
INSERT INTO contents SELECT rowid, x'', content FROM documents_1;
DROP TABLE documents_1;
"""

FORMAT = Format(
    name="index",
    application_id=int.from_bytes(b"HSix"),
    version=2,
    tables=_TABLES_2,
    remedy="Build one under another name with `handshift index`.",
    migrations=(_FROM_1_TO_2,),
)
