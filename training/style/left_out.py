"""Write a judge without each corpus to the cache, for the frozen evaluation to measure.

Where the encoder has learned from that corpus, it is trained again without it too. Both have a
smaller budget than the shipped ones.
"""

from argparse import ArgumentParser
from collections.abc import Sequence

from handshift.models.archive import load_arrays, save_arrays
from handshift.style.essays import method
from handshift.style.prose import Prose
from handshift.style.supervised import profiles
from training.datasets import ESSAY_CORPORA, GENRES, LEFT_OUT, STUDENT_GENRES, corpus_path
from training.encoder.corpus import load_style_corpus
from training.encoder.fitting import fit_encoder
from training.style.judge import Budget, fit_judge
from training.style.texts import Text, load_texts, whole_blogs

BUDGET = Budget(lens_steps=500, documents=24_000, epochs=4, references=20_000)
ENCODER_STEPS = 3000


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=ESSAY_CORPORA, metavar="CORPUS")
    chosen = parser.parse_args().corpora
    if unknown := set(chosen) - set(ESSAY_CORPORA):
        parser.error(f"no such corpus: {', '.join(sorted(unknown))}")
    paths = [corpus_path(each) for each in (*STUDENT_GENRES, *GENRES)]
    texts, blogs = list(load_texts(paths)), list(whole_blogs(paths))
    for corpus in chosen:
        write_without(corpus, texts, blogs)


def write_without(corpus: str, texts: Sequence[Text], blogs: Sequence[Prose]) -> None:
    folder, encoder = LEFT_OUT / corpus, profiles.shipped_encoder()
    folder.mkdir(parents=True, exist_ok=True)
    if corpus in GENRES:
        taught = load_style_corpus([corpus_path(each) for each in GENRES]).without(corpus)
        path = folder / profiles.WEIGHTS.name
        save_arrays(path, *profiles.FORMAT, fit_encoder(taught, ENCODER_STEPS))
        encoder = profiles.Encoder(load_arrays(path, *profiles.FORMAT))
    others = [each for each in texts if each.genre != corpus]
    arrays = fit_judge(others, [] if corpus == "blogs" else blogs, encoder, BUDGET)
    save_arrays(folder / method.WEIGHTS.name, *method.FORMAT, arrays)


if __name__ == "__main__":
    main()
