"""`handshift case`: the file for a hearing about one student."""

from pathlib import Path
from typing import Annotated

import typer

from handshift.outputs import PAGE, Job, check_outputs
from handshift.report.terminal import printable

app = typer.Typer(add_completion=False)


@app.command()
def case(
    report: Annotated[
        Path,
        typer.Argument(metavar="REPORT", help="The folder of a report, from check or the app."),
    ],
    student: Annotated[
        str, typer.Argument(metavar="STUDENT", help="A name in the report, or one of their files.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("case.html"),
    student_copy: Annotated[
        bool, typer.Option("--student-copy", help="Write the copy that names no other student.")
    ] = False,
) -> None:
    """Write one student's case file from a report, to print for a hearing."""
    from handshift import case_file

    # Another student's file, or the other copy, is kept and not replaced.
    outputs = check_outputs([(output, PAGE)], job=Job(f"case {student_copy} {student}", [report]))
    outputs.write(output, case_file(report, student, student_copy=student_copy))
    whose = "The student's copy" if student_copy else "The panel's copy, not for the student"
    print(f"{whose}: {printable(output)}")
