"""A whole class: read, shortlist, align, examine. Every stage keeps what it finishes."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from handshift.api.examine import Task, examine
from handshift.classroom.folder import INDEX, RESULTS, SUMMARY, ReportFolder, page_name
from handshift.classroom.gathering import gather
from handshift.classroom.given import given_phrases, given_spans
from handshift.classroom.kinship import kinship
from handshift.classroom.pairs import Member, Pair, align_pairs
from handshift.files import write_whole
from handshift.parallel.executor import Executor
from handshift.parallel.isolation import Failure
from handshift.progress import Track, untracked
from handshift.readers import read
from handshift.report.classroom.page import class_page, failure_page
from handshift.report.classroom.rows import ClassResult, Row, error_record, summary_csv
from handshift.reuse.documents import prepare_document
from handshift.reuse.matching.fingerprints import Fingerprints, fingerprint
from handshift.reuse.search.shortlist import shortlists
from handshift.store.entries import Entry
from handshift.store.journal import Journal, open_journal
from handshift.store.library import Library
from handshift.style.settings import Settings


@dataclass(frozen=True)
class Request:
    essays: Sequence[Path]
    output: Path
    sources: Sequence[Path] = ()
    templates: Sequence[Path] = ()
    style: Settings = field(default_factory=Settings)


def check_class(request: Request, executor: Executor, track: Track = untracked) -> ClassResult:
    """Write the report, and return what its index shows."""
    folder = ReportFolder(request.output)
    templates = [read(path).text for path in request.templates]
    with (
        gather(
            request.essays, request.sources, request.templates, folder, executor, track
        ) as found,
        open_journal(folder.progress / "results.db") as journal,
    ):
        essays = [Member(entry, is_essay=True) for entry in found.essays]
        sources = found.sources
        queries, given = _set_aside_given(essays, templates)
        align_pairs(_candidate_pairs(essays, queries, sources, track), executor, journal, track)

        lines, rows, errors = {}, [], dict(found.essay_errors)
        outcomes = _examined(essays, bool(sources), request, folder, executor, journal)
        for name, outcome in track(outcomes, "Writing pages", len(essays)):
            if isinstance(outcome, Failure):
                errors[name] = outcome.about(name)
                folder.write_page(name, failure_page(name, errors[name]))
            else:
                lines[name] = outcome[0]
                rows.append(outcome[1])
        result = ClassResult(
            rows=sorted(rows, key=lambda row: row["file"]),
            errors=dict(sorted(errors.items())),
            source_count=len(sources),
            source_errors=found.source_errors,
            passed_over=[(str(path), reason) for path, reason in found.passed_over],
            given=sorted(given.items(), key=lambda item: (-len(item[0]) * item[1], item[0])),
            false_alarm_rate=request.style.false_alarm_rate,
        )
        lines |= {name: json.dumps(error_record(name, error)) for name, error in errors.items()}
        write_whole(folder.path / RESULTS, "".join(f"{lines[name]}\n" for name in sorted(lines)))
        write_whole(folder.path / SUMMARY, summary_csv(result))
        write_whole(folder.path / INDEX, class_page(result))
        folder.tidy([entry.name for entry in found.essays])
        journal.forget_the_rest()
    return result


def _set_aside_given(
    essays: list[Member], templates: list[str]
) -> tuple[list[Fingerprints], Counter[str]]:
    """Fill in each essay's `given`. Returns the fingerprints of the rest, and the given texts."""
    phrases = given_phrases((essay.entry.document().text for essay in essays), templates)
    if not len(phrases):
        return [essay.entry.fingerprints() for essay in essays], Counter()
    queries, texts = [], Counter[str]()
    for essay in essays:
        document = essay.entry.document()
        words = prepare_document(document).words
        essay.given = given_spans(words, phrases)
        queries.append(fingerprint(words, essay.given))
        texts.update({" ".join(span.of(document.text).split()) for span in essay.given})
    return queries, texts


def _candidate_pairs(
    essays: list[Member], queries: list[Fingerprints], sources: Library, track: Track
) -> Iterator[Pair]:
    members: dict[Entry, Member] = {}
    lists = zip(essays, sources.search(queries, track), shortlists(queries), strict=True)
    for essay, entries, classmate_places in lists:
        for entry in entries:
            if kinship(essay.entry, entry) != "itself":
                yield Pair(essay, members.setdefault(entry, Member(entry, is_essay=False)))
        yield from (Pair.of_classmates(essay, essays[place]) for place in classmate_places)


def _examined(
    essays: list[Member],
    has_sources: bool,
    request: Request,
    folder: ReportFolder,
    executor: Executor,
    journal: Journal,
) -> Iterator[tuple[str, tuple[str, Row] | Failure]]:
    """Each essay's JSON line and row, once its page is on disk."""
    waiting = []
    for essay in essays:
        name = essay.entry.name
        matches = [(other.entry.name, other.identity, found) for other, found in essay.matched()]
        settings = has_sources, request.style
        key = journal.key(name, essay.identity, matches, sorted(essay.not_compared), settings)
        if (stored := journal.get(key)) and folder.has_page(name, stored["page"]):
            yield name, (stored["line"], stored["row"])
        else:
            waiting.append((key, essay))
    tasks = (
        ((key, essay.entry.name), _task(essay, has_sources, request.style))
        for key, essay in waiting
    )
    for (key, name), outcome in executor.run(examine, tasks):
        if isinstance(outcome, Failure):
            yield name, outcome
            continue
        folder.write_page(name, outcome.page)
        digest = sha256(outcome.page.encode()).hexdigest()
        journal.put(key, {"line": outcome.json_line, "row": outcome.row, "page": digest})
        yield name, (outcome.json_line, outcome.row)


def _task(essay: Member, has_sources: bool, style: Settings) -> Task:
    classmates = (other.entry.name for other, _ in essay.matched() if other.is_essay)
    return Task(
        essay.entry.packed(),
        essay.given,
        [(other.entry.packed(), matches) for other, matches in essay.matched()],
        {name: page_name(name) for name in classmates},
        sorted(essay.not_compared),
        has_sources,
        style,
    )
