"""Record what release cc7014e writes and promises: `python record.py FOLDER`, with it installed.

Run it in an empty folder, since an index keeps the full paths of its documents.
"""

import dataclasses
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import typer

import handshift

EXAMPLES = Path(__file__).parents[2] / "examples"
PREPARATIONS = (
    "generate style authors -o problems --count 36 --seed 1",
    "generate reuse authors -o pairs --count 5 --seed 1",
    "index library -o library.idx",
    "check essays --sources library -o report",
    "pan style -i problems -o solutions --method brooke",
    "pan align -i pairs -o detections",
    "authors essays/kings.txt --html page.html --features features.csv",
    "audit pairs --csv audit.csv --latex audit.tex --sample 1 --sheet sample.csv",
)
# A model carries its encoder, so narrowing that and the topics keeps the stored one small.
TRAIN_NARROW = """
from handshift.cli.main import main
from handshift.style import adaptation, profiles
adaptation.TOPICS = 4
weights = profiles.shipped_encoder().weights
weights |= {name: weights[name][:, :16].copy() for name in ("project", "direct")}
weights |= {name: (8 * weights[name]).round() / 8 for name in ("habit_weights", "embedding")}
main()
"""
STORED = (
    "style.model", "library.idx", "report", "page.html", "features.csv", "audit.csv", "audit.tex",
    "sample.csv",
)  # fmt: skip
JSON_COMMANDS = {
    "read": "read essays/houses.md",
    "authors": "authors two-authors.docx",
    "authors-brooke": "authors two-authors.docx --method brooke",
    "authors-model": "authors two-authors.docx --model style.model",
    "reuse": "reuse essays/kings.txt --sources library",
    "reuse-index": "reuse essays/kings.txt --sources library.idx",
    "compare": "compare assignment.txt library/mill-on-liberty.txt",
    "audit-style": "audit problems",
    "audit-reuse": "audit pairs --jobs 1",
    "score-style": "pan score problems solutions",
    "score-reuse": "pan score pairs detections",
}


def commands(command: object, name: str = "") -> dict[str, dict[str, object]]:
    """For each command, what each of its flags and arguments takes."""
    found, place = {name: {}}, 0
    for each in command.params:
        is_argument = each.param_type_name == "argument"
        place += is_argument
        for flag in [f"argument {place}"] if is_argument else each.opts:
            found[name][flag] = {
                "required": each.required,
                "is_switch": getattr(each, "is_flag", False),
            }
    for inner in command.list_commands(None) if hasattr(command, "list_commands") else ():
        found |= commands(command.get_command(None, inner), f"{name} {inner}".strip())
    return found


def public_names() -> dict[str, dict[str, object]]:
    """The arguments of each public function and class, and each class's attributes."""
    names = {}
    for name in handshift.__all__:
        value = getattr(handshift, name)
        is_error = inspect.isclass(value) and issubclass(value, Exception)
        parameters = () if is_error else inspect.signature(value).parameters.values()
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = dir(value) if inspect.isclass(value) else ()
        names[name] = {
            "arguments": [
                [
                    each.name,
                    each.kind.name,
                    None if each.default is each.empty else repr(each.default),
                ]
                for each in parameters
            ],
            "attributes": sorted(
                {*(each.name for each in fields), *(m for m in members if not m.startswith("_"))}
            ),
        }
    return names


def main(folder: Path) -> None:
    from handshift.cli.main import app

    def run(command: str) -> bytes:
        return subprocess.check_output([sys.executable, "-m", "handshift", *command.split()])

    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    folder.mkdir(parents=True)
    for command in PREPARATIONS:
        run(command)
    subprocess.check_call(
        [sys.executable, "-c", TRAIN_NARROW, "train", "problems", "-o", STORED[0]]
    )
    for name, command in JSON_COMMANDS.items():
        (folder / f"{name}.json").write_bytes(run(f"{command} --json"))
    for name in STORED:
        shutil.move(name, folder)
    for name, promised in (
        ("commands", commands(typer.main.get_command(app))),
        ("names", public_names()),
    ):
        lines = ",\n".join(
            f"{json.dumps(key)}: {json.dumps(each)}" for key, each in promised.items()
        )
        (folder / f"{name}.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
