"""Train the encoder."""

from handshift.models.archive import save_arrays
from handshift.style.supervised.profiles import FORMAT
from training.datasets import corpus_arguments
from training.encoder.corpus import load_style_corpus
from training.encoder.fitting import fit_encoder


def main() -> None:
    parser = corpus_arguments(__doc__, "style-encoder.npz")
    parser.add_argument("--steps", type=int, default=12_000)
    options = parser.parse_args()
    corpus = load_style_corpus(options.corpora)
    save_arrays(options.output, *FORMAT, fit_encoder(corpus, options.steps))


if __name__ == "__main__":
    main()
