"""Build the table of word rarity from wordfreq's lists, or its English half from your own texts.

python -m training.reuse.word_rarity [--texts FOLDER]
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import wordfreq

from handshift.models.archive import Floats, save_arrays
from handshift.reuse.matching import rarity
from handshift.text.words import split_words

LEAST_ENGLISH, LEAST_OTHER = 2e-7, 1e-5


def slot_frequencies(frequencies: Mapping[str, float], least: float) -> Floats:
    """Each entry's frequency, added to the slots of the words that we split it into."""
    entries = [entry for entry, frequency in frequencies.items() if frequency >= least]
    words = split_words(",".join(entries))
    owners = np.searchsorted(
        np.cumsum([len(entry) + 1 for entry in entries]), words.starts, "right"
    )
    weights = np.array([frequencies[entry] for entry in entries])[owners]
    return np.bincount(rarity.table_slots(words.keys), weights, 1 << rarity.SLOT_BITS)


def counted_frequencies(folder: Path) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.txt")):
        counts.update(split_words(path.read_text(encoding="utf-8")).forms())
    total = counts.total()
    return {word: count / total for word, count in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=Path, help="a folder of English .txt files")
    parser.add_argument("--output", type=Path, default=rarity.TABLE)
    options = parser.parse_args()
    listed = (
        counted_frequencies(options.texts) if options.texts else wordfreq.get_frequency_dict("en")
    )
    english = slot_frequencies(listed, LEAST_ENGLISH)
    others = np.zeros_like(english)
    for language in sorted(set(wordfreq.available_languages("small")) - {"en"}):
        frequencies = wordfreq.get_frequency_dict(language, "small")
        np.maximum(others, slot_frequencies(frequencies, LEAST_OTHER), out=others)
    slots = np.flatnonzero(english + others)
    nats = -np.log(np.column_stack([english[slots], others[slots]]).clip(np.exp(-rarity.RAREST)))
    arrays = {
        "slot_steps": np.diff(slots, prepend=0).astype(np.uint32),
        "commonness": np.rint((rarity.RAREST - nats) * rarity.STEPS_PER_NAT).astype(np.uint8),
    }
    save_arrays(options.output, rarity.TABLE_KIND, rarity.TABLE_VERSION, arrays)


if __name__ == "__main__":
    main()
