"""`pan verify` and `pan attribute` on PAN's training sets, without their labels."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import print_table
from handshift.api.solve_known import solve_attribution, solve_verification
from handshift.corpora.known_scores import score_known
from training.datasets import unpacked

#: Its essays appear to come from a corpus that the author model learned from.
SEEN = "pan14-en-essays"


def main() -> None:
    with TemporaryDirectory() as name:
        output, rows = Path(name), []
        for corpus in sorted(unpacked("known/pan-verification-train").iterdir()):
            if corpus.name != SEEN:
                solve_verification(corpus, output)
                found = score_known(corpus, output)
                figures = (f"{found[key]:.3f}" for key in ("auc", "c_at_1"))
                rows.append([corpus.name, found["problems"], *figures])
        print_table(["", "Problems", "AUC", "c@1"], rows)
        solve_attribution(unpacked("known/pan18-train"), output)
        print("PAN 2018:", score_known(unpacked("known/pan18-train"), output))


if __name__ == "__main__":
    main()
