"""What the commands and the app rely on the library for, tried as a program would."""

import hashlib
import inspect
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
import typer

import handshift
from handshift import defaults
from handshift.api import shared_text
from handshift.classroom.folder import ReportFolder
from handshift.classroom.stored import last_finished
from handshift.cli.app import app

EXAMPLES = Path(__file__).parents[2] / "examples"
HARDY, PAINE = EXAMPLES / "authors/hardy", EXAMPLES / "authors/paine"
RELEASED = Path(__file__).parents[1] / "released/d0caf84"
FIRST_RELEASE = RELEASED.with_name("cc7014e")
FUNCTIONS = {
    "authors": "find_authors", "check": "check", "index": "build_index", "map": "map_styles",
    "machine": "find_machine_writing", "portfolio": "portfolio", "verify": "verify",
    "pan style": "solve_style", "generate style": "generate_style",
}  # fmt: skip


def commands(command, name=""):
    yield name, command
    for each in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, each), f"{name} {each}".strip())


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_nothing_of_python(cli, name):
    shown = cli(*name.split(), "--help").out
    assert "--help" in shown
    assert not re.findall(r"<\w.*>|[{}]|x[<>]=|\.{4}", shown)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_command_has_the_defaults_of_its_function(name):
    theirs = inspect.signature(getattr(handshift, FUNCTIONS[name])).parameters
    ours = {e.name: e.default for e in COMMANDS[name].params if isinstance(e.default, int | float)}
    shared = ours.keys() & theirs.keys()
    assert shared
    assert {e: ours[e] for e in shared} == {e: theirs[e].default for e in shared}


def test_the_app_offers_as_many_authors_as_the_library_takes():
    with pytest.raises(handshift.OptionError, match=f"from 1 to {defaults.MOST_AUTHORS}$"):
        handshift.find_authors("", author_count=defaults.MOST_AUTHORS + 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda text: handshift.find_authors(text, method="brooke", model="any"),
        lambda text: handshift.find_authors(text, known=text, author_count=2),
        lambda text: handshift.find_machine_writing(text, false_alarm_rate=0.5),
        lambda text: handshift.verify(text, text, false_alarm_rate=0),
        lambda text: handshift.map_styles(text, encoding="rot13"),
        lambda text: handshift.map_styles(text, culling=101),
        lambda text: handshift.score(text, text, year=1999),
        lambda text: handshift.generate_reuse(text, text, degree=2),
    ],
)
def test_a_bad_option_is_refused_before_any_file_is_read(call, tmp_path):
    with pytest.raises(handshift.OptionError):
        call(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    "line",
    [
        "authors . --false-alarm-rate 2",
        "authors . --known . --author-count 2",
        "authors . --candidates . --known .",
        "authors . --method brooke --model any",
        "machine . --known . --false-alarm-rate 0.5",
        "verify 1.docx --known . --false-alarm-rate 0",
        "portfolio . --false-alarm-rate 0",
        "read absent.txt . --encoding rot13",
    ],
)
def test_a_command_refuses_a_bad_option_before_it_reads_a_file(cli, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("1.docx", "2.docx"):
        Path(name).write_bytes(b"PK\x03\x04")
    run = cli(*line.split())
    assert run.status == 2
    assert not re.findall(r"\d\.docx|absent", run.err)


def test_a_bad_model_is_one_error_however_many_files_there_are(cli):
    run = cli("authors", HARDY, "--model", "absent.model")
    assert (run.status, run.err.count("absent.model"), run.out) == (1, 1, "")


def test_known_writing_is_measured_once_and_changes_no_answer(monkeypatch):
    essays = handshift.find_files(PAINE).files
    expected = [handshift.verify(each, HARDY) for each in essays]
    measured, prepare = [], shared_text.Prepared
    monkeypatch.setattr(shared_text, "Prepared", lambda text: measured.append(1) or prepare(text))
    hardy = handshift.KnownWriting(HARDY)
    assert [handshift.verify(each, hardy) for each in essays] == expected
    assert len(measured) == len(essays) + len(hardy) == 4


def test_a_bad_file_costs_a_map_only_its_own_line_if_that_is_asked_for(tmp_path):
    shutil.copytree(EXAMPLES / "library", corpus := tmp_path / "corpus")
    (corpus / "broken.docx").write_bytes(b"PK\x03\x04")
    with pytest.raises(handshift.HandshiftError, match=r"broken\.docx"):
        handshift.map_styles(corpus)
    errors = []
    assert len(handshift.map_styles(corpus, on_error=errors.append).texts) == 3
    assert ["broken.docx" in str(each) for each in errors] == [True]


def test_a_zip_is_read_under_its_own_name_and_in_the_encoding_given(tmp_path):
    with zipfile.ZipFile(tmp_path / "1", "w") as archive:
        archive.writestr("short.txt", "Żal mi tego.".encode("cp1250"))
        archive.writestr("broken.docx", b"PK\x03\x04")
    found = handshift.read_all(handshift.NamedFile(tmp_path / "1", "class.zip"), encoding="cp1250")
    assert [(Path(e.file).parts, e.text) for e in found.documents] == [
        (("class.zip", "short.txt"), "Żal mi tego.")
    ]
    assert ["broken.docx" in each for each in found.errors] == [True]


def test_only_a_reports_own_findings_are_deleted(tmp_path):
    (theirs := tmp_path / ".progress/findings.txt").parent.mkdir()
    theirs.touch()
    handshift.delete_findings(tmp_path)
    assert theirs.exists()
    with pytest.raises(handshift.HandshiftError, match="no such folder"):
        handshift.delete_findings(tmp_path / "mistyped")


@pytest.mark.parametrize("name", ["findings/notes.txt", "results.db", "essays.idx"])
def test_files_that_only_have_our_names_are_kept_and_the_caller_is_told(tmp_path, name):
    (theirs := tmp_path / ".progress" / name).parent.mkdir(parents=True)
    theirs.write_text("Another program's.")
    with pytest.raises(handshift.HandshiftError, match="nothing was deleted"):
        handshift.delete_findings(tmp_path)
    with pytest.raises(handshift.HandshiftError):
        handshift.open_report(tmp_path)
    assert theirs.read_text() == "Another program's."


def test_the_apps_findings_are_deleted_however_damaged(tmp_path):
    (tmp_path / "job.db").touch()
    (tmp_path / ".progress").mkdir()
    (tmp_path / ".progress/results.db").write_bytes(bytes(100) + b"An essay.")
    handshift.delete_findings(tmp_path)
    assert not (tmp_path / ".progress").exists()


def fail_to_delete(report, monkeypatch, held):
    """One try at deleting the findings, while another program holds a file open."""
    unlink = os.unlink

    def refusing(path, **options):
        if Path(path).name == held:
            raise PermissionError(path)
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "unlink", refusing)
        with pytest.raises(handshift.HandshiftError, match="could not be deleted"):
            handshift.delete_findings(report)


@pytest.mark.parametrize("held", ["results.db", "essays.idx", "results (copy).db"])
def test_findings_that_stay_are_never_passed_off_as_deleted(tmp_path, monkeypatch, held):
    shutil.copytree(FIRST_RELEASE / "report/.progress", tmp_path / ".progress")
    shutil.copy(tmp_path / ".progress/results.db", tmp_path / ".progress/results (copy).db")
    for _ in range(2):
        fail_to_delete(tmp_path, monkeypatch, held)
    handshift.delete_findings(tmp_path)
    assert not (tmp_path / ".progress").exists()


@pytest.mark.parametrize("held", ["results.db", "essays.idx", "report.json.z"])
def test_ids_outlast_a_deletion_that_fails(tmp_path, monkeypatch, held):
    shutil.copytree(RELEASED / "report/.progress", tmp_path / ".progress")
    fail_to_delete(tmp_path, monkeypatch, held)
    handshift.delete_findings(tmp_path)
    left = last_finished(ReportFolder(tmp_path))
    # In that release, a decision knew an essay by its file's name.
    assert "submissions.zip/Student C_4103_assignsubmission_file/kings.txt" in {
        each.id for each in left.essays
    }
    assert left.report.documents == ()
    assert [each.name for each in (tmp_path / ".progress").iterdir()] == ["results.db"]


def test_the_first_releases_texts_are_deleted_even_without_its_cache(tmp_path):
    shutil.copytree(FIRST_RELEASE / "report/.progress", tmp_path / ".progress")
    (tmp_path / ".progress/results.db").unlink()
    handshift.delete_findings(tmp_path)
    assert not (tmp_path / ".progress").exists()


def test_earlier_work_is_found_by_its_content_wherever_it_has_moved(tmp_path):
    essay = EXAMPLES / "essays/kings.txt"
    digest = hashlib.sha256(essay.read_bytes()).hexdigest()
    work = handshift.StoredWork(
        "known/a.txt", "A", handshift.Submission(digest=digest), is_earlier=True
    )
    texts = handshift.StoredWorks(tmp_path, (work,)).texts([work], known=essay.parent)
    assert [(key, e.file, e.text) for key, e in texts.items()] == [
        (digest, "known/a.txt", handshift.read(essay).text)
    ]
