"""Who wrote which part of a document, and where its passages came from.

The public names are listed once, in `__init__.pyi`; all others are private. Each is imported on
first use, so that a command pays only for what it runs.
"""

import lazy_loader

from handshift.version import __version__  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
