"""Downloads made of file names, and whose each file is taken to be."""

from handshift.submissions.model import File
from handshift.submissions.platforms import identify


def download(files, top="class.zip", inside=""):
    """A list of names gets different contents, and a dict gives them."""
    texts = files if isinstance(files, dict) else {name: name for name in files}
    return [File(f"{top}/{inside}{n}", top).holding(text.encode()) for n, text in texts.items()]


def works(files, **where):
    return [file.submission for file in identify(download(files, **where))]


def names(files, **where):
    return [" & ".join(each.name for each in work.authors) for work in works(files, **where)]


def keys(files, **where):
    return [" ".join(each.key for each in work.authors) for work in works(files, **where)]


def are_local(files):
    return [work.authors[0].local for work in works(files)]
