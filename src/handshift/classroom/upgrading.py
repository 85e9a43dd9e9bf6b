"""The migration of a report whose `.progress/` is in version 1, which had a file for each record.

There, a decision knew an essay or a source by its file's name. That name becomes its id, which
later runs keep, so every decision still finds its subject.
"""

import shutil
from contextlib import suppress
from typing import Any

from handshift.classroom.findings import FINISHED, WORDS
from handshift.classroom.folder import ReportFolder
from handshift.classroom.known import known_verdict
from handshift.database import JOB_DATABASE
from handshift.store.cache import FORMAT as CACHE
from handshift.store.cache import open_cache
from handshift.store.records import DamagedRecordError, decode, encode
from handshift.store.schema import FORMAT as INDEX
from handshift.style.known.result import Verification
from handshift.submissions.paths import short_names, with_slashes

Plain = dict[str, Any]

_FINISHED, _FINDINGS, _BRIEF = "report.json.z", "findings", ".brief"
_READ = ("essays.idx", "sources.idx", "known.idx")
#: What earlier releases kept beside the cache.
OLD_FILES = (_FINISHED, _FINDINGS, *_READ)


def has_our_progress(folder: ReportFolder) -> bool:
    """Whether `.progress/` is from any release. Another program may use the same names."""
    return (
        CACHE.output_kind.recognises(folder.cache)
        or any(INDEX.output_kind.recognises(folder.progress / name) for name in _READ)
        or (folder.path / JOB_DATABASE).is_file()
    )


def upgrade(folder: ReportFolder) -> None:
    """Migrate the folder if it needs it. A kill leaves the old files, so it is done again."""
    finished = folder.progress / _FINISHED
    if finished.is_file():
        # Another process may have got there first.
        gone = suppress(FileNotFoundError, DamagedRecordError)
        with open_cache(folder.cache, create=True) as cache, gone:
            old = decode(finished.read_bytes(), Plain, finished)
            records = {path.name: path for path in (folder.progress / _FINDINGS).glob("*")}
            verdicts = {}
            for name, path in records.items():
                with suppress(DamagedRecordError):
                    data = path.read_bytes()
                    if name.endswith(_BRIEF):
                        name, data = name.removesuffix(_BRIEF) + WORDS, _word_keys(data)
                    elif name in old["known_keys"].values():
                        verdicts[name] = known_verdict(decode(data, Verification))
                    cache.put(name, data)
            cache.put(FINISHED, _finished(old, verdicts))
        finished.unlink(missing_ok=True)
    if not has_our_progress(folder):
        return
    shutil.rmtree(folder.progress / _FINDINGS, ignore_errors=True)
    for name in _READ:
        with suppress(OSError):
            (folder.progress / name).unlink()


def _word_keys(brief: bytes) -> bytes:
    return encode(decode(brief, Plain)["word_keys"])


def _finished(old: Plain, verdicts: Plain) -> Plain:
    report = old["report"]
    passages = [p for d in report["documents"] for p in (*d["passages"], *d["set_aside"])]
    short = short_names((each["matched_file"] for each in passages), ())
    for each in passages:
        file, is_source = each["matched_file"], each["relation"] == "source"
        past = is_source and bool(each["matched_student"])
        each.update(matched_id=file, matched_name=short[file], past=past)
    for each in report["documents"]:
        each.update(
            id=each["file"],
            students=[each["student"]],
            submission={"late": each["late"], "digest": each["digest"]},
            known=verdicts.get(old["known_keys"].get(each["file"])),
        )
    report["failures"] = [[*each, each[0]] for each in report["failures"]]
    if any(each.startswith("Not found on the roster") for each in report["warnings"]):
        report.update(missing=[], unaccounted=report["missing"])
    essays = [[*_identity(each["file"]), each["digest"]] for each in report["documents"]]
    sources = {each["matched_file"] for each in passages if each["relation"] != "classmate"}
    return old | {
        "essays": [*essays, *(_identity(file) for file, *_ in report["failures"])],
        "sources": [_identity(file) for file in sorted(sources)],
    }


def _identity(file: str) -> list[str]:
    """A file's id, and the name that a run gives it now."""
    return [file, with_slashes(file)]
