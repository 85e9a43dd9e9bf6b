"""What lets an audit be cited: the release, the settings and a hash of what was read."""

from collections.abc import Iterable
from hashlib import sha256

from handshift.version import __version__


def signature(contents: Iterable[str], **settings: str) -> str:
    parts = {"handshift": __version__, **settings, "sha256": short_hash(contents)}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def short_hash(contents: Iterable[str]) -> str:
    digest = sha256()
    for content in contents:
        digest.update(content.encode(errors="replace") + b"\n")
    return digest.hexdigest()[:16]
