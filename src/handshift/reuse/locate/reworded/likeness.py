"""How alike each pair of a window's sentences is, beyond what their subject would make them.

A word counts for less the more often either text uses it, and a match counts for less the better
the word or the sentence is matched elsewhere. What is left are the particulars.
"""

import numpy as np

from handshift.models.archive import Floats
from handshift.reuse.matching.meaning import unit
from handshift.reuse.matching.prepared import Prepared
from handshift.reuse.matching.runs import Box
from handshift.reuse.matching.vectors import english_words

#: Words with a lower cosine are unrelated, and words with the higher one are as good as equal.
_UNRELATED, _EQUAL = 0.3, 0.95
#: How surprising a word is, in nats, where it starts to count and where it counts in full.
_LEAST_SURPRISE, _FULL_SURPRISE = 4.5, 9.5
#: How many sentences of each text, around a window, stand for its subject.
_SUBJECT_SENTENCES = 20


class _Side:
    """One text's sentences in a window."""

    def __init__(self, text: Prepared, sentences: range) -> None:
        meaning, part = text.meaning, slice(sentences.start, sentences.stop)
        content = slice(*meaning.content_bounds[[sentences.start, sentences.stop]])
        places = meaning.content[content]
        self.vectors, self.sizes = meaning.vectors[part], meaning.sizes[part]
        self.around = meaning.vectors[
            max(0, sentences.start - _SUBJECT_SENTENCES) : sentences.stop + _SUBJECT_SENTENCES
        ]
        self.word_vectors = english_words().vectors.take(meaning.rows[content], axis=0)
        self.stems = text.words.stems[places]
        surprise = -np.log(text.rates[places]) - np.float32(_LEAST_SURPRISE)
        self.weights = (surprise / np.float32(_FULL_SURPRISE - _LEAST_SURPRISE)).clip(0.05, 1)
        self.firsts = meaning.content_bounds[part] - content.start
        numbers = np.arange(sentences.start, sentences.stop)[:, None]
        #: Shape (sentences, content words).
        self.members = (meaning.numbers[places] == numbers).astype(np.float32)
        words = meaning.words(sentences)
        self.phrases = text.phrases[:, words.start : words.stop]
        self.owners = np.arange(len(sentences)).repeat(self.sizes)

    def best_in_sentences(self, likeness: Floats) -> Floats:
        """For `likeness` of shape (content words, others): each other's best in each sentence."""
        padded = np.vstack([likeness, np.zeros(likeness.shape[1], np.float32)])
        best = np.maximum.reduceat(padded, self.firsts)
        return np.asarray(best * self.members.any(axis=1)[:, None])


def pair_features(source: Prepared, suspicious: Prepared, window: Box) -> Floats:
    """Shape (suspicious sentences, source sentences, features)."""
    old, new = _Side(source, window.source), _Side(suspicious, window.reused)
    planes = [*_sentence_planes(old, new), *_word_planes(old, new), *_phrase_planes(old, new)]
    features = np.empty((len(planes), len(new.sizes), len(old.sizes)), np.float32)
    for number, plane in enumerate(planes):
        features[number] = plane
    return features.transpose(1, 2, 0)


def _sentence_planes(old: _Side, new: _Side) -> list[Floats]:
    """Cosines: plain, without the subject, and those of each sentence's rivals."""
    rivals, other_rivals = new.vectors @ old.around.T, old.vectors @ new.around.T
    old_subject, new_subject = old.around.mean(axis=0), new.around.mean(axis=0)
    subject = (old_subject + new_subject) / 2
    sizes = np.log(new.sizes)[:, None], np.log(old.sizes)
    return [
        new.vectors @ old.vectors.T,
        unit(new.vectors - subject) @ unit(old.vectors - subject).T,
        *_leading(rivals)[..., None],
        *_leading(other_rivals),
        *sizes,
        np.abs(sizes[0] - sizes[1]),
    ]


def _leading(cosines: Floats) -> Floats:
    """Shape (3, rows): each row's highest, third highest and middle value."""
    count = cosines.shape[1]
    return np.sort(cosines).T[[count - 1, max(0, count - 3), count // 2]]


def _word_planes(old: _Side, new: _Side) -> list[Floats]:
    """The weight of each side's content words that the other has, or has a word like."""
    same = new.stems[:, None] == old.stems
    likeness = (new.word_vectors @ old.word_vectors.T - _UNRELATED) / (_EQUAL - _UNRELATED)
    likeness = np.maximum(np.minimum(likeness, 1), same)
    weighted = likeness * np.minimum(new.weights[:, None], old.weights)
    # A match that has no rival in the window, on either side.
    sharp = likeness * likeness
    rivalry = np.maximum(sharp.sum(axis=0), sharp.sum(axis=1, keepdims=True))
    alone = weighted * sharp / np.maximum(rivalry, 1)
    # A match that follows another closely, on both sides.
    in_order = np.zeros_like(weighted)
    in_order[1:, 1:] = weighted[:-1, :-1]
    np.maximum(in_order[2:, 1:], weighted[:-2, :-1], out=in_order[2:, 1:])
    np.maximum(in_order[1:, 2:], weighted[:-1, :-2], out=in_order[1:, 2:])
    in_order *= weighted
    new_total, old_total = (new.members @ new.weights)[:, None], old.members @ old.weights
    sums = [new.members @ each @ old.members.T for each in (alone, alone * same, in_order)]
    found = new.members @ old.best_in_sentences(weighted.T).T
    used = new.best_in_sentences(weighted) @ old.members.T
    smaller = np.minimum(new_total, old_total) + 1
    return [
        found / (new_total + 1),
        used / (old_total + 1),
        *(np.log1p(each) for each in (found, used, new_total, old_total, *sums)),
        *(each / smaller for each in sums),
    ]


def _phrase_planes(old: _Side, new: _Side) -> list[Floats]:
    """Shared stems, pairs and triples, function words included: a sentence's frame."""
    shape = len(new.sizes), len(old.sizes)
    smaller = np.minimum(new.sizes[:, None], old.sizes) + 4
    planes = []
    for here, there in zip(new.phrases[1:], old.phrases[1:], strict=True):
        rows, columns = np.divmod((here[:, None] == there).ravel().nonzero()[0], len(there))
        cells = new.owners[rows] * shape[1] + old.owners[columns]
        shares = 1 / np.maximum(np.bincount(rows)[rows], np.bincount(columns)[columns])
        counts = np.bincount(cells, shares, shape[0] * shape[1]).reshape(shape)
        planes += [np.log1p(counts), counts / smaller]
    return planes
