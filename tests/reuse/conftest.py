"""The texts in data/ are model-written: four paragraphs on a lighthouse, and three on bees."""

from pathlib import Path
from types import SimpleNamespace

import pytest

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def texts():
    source, host = (
        (DATA / f"{name}.txt").read_text("utf-8").strip() for name in ("source", "host")
    )
    own = host.split("\n\n")
    return SimpleNamespace(
        source=source,
        paragraphs=source.split("\n\n"),
        host=host,
        around=lambda *passages: "\n\n".join([own[0], *passages, *own[1:]]),
        reworded=(
            "The keepers worked six weeks at a time and were not allowed to bring their families. "
            "Every four hours they trimmed the wicks, cleaned the big lens with chamois leather, "
            "and wrote down each passing ship in a ledger. If fog closed in, somebody had to wind "
            "the clockwork bell by hand, occasionally for days. Drinking water came by boat, and "
            "in bad seasons it was limited to one jug a day."
        ),
        summary=(
            "The Karsk Point lighthouse was finished in 1874, from granite blocks cut on the "
            "mainland. Keepers served six weeks at a stretch, trimming wicks and winding the "
            "clockwork bell in fog. Wooden perches around the lantern halved the toll of migrating "
            "thrushes. Electricity reached the rock in 1961, and a trust has restored the cottages."
        ),
    )
