"""golearn handouts and golearn grade"""

import argparse
import tomllib
from functools import partial
from pathlib import Path

from golearn.cli.terminal import Commands, printable, refuse_streams, say
from golearn.progress import progress
from golearn.records.charsets import decode
from golearn.records.paths import expand, open_bytes
from golearn.records.writing import write_whole


def register(commands: Commands) -> None:
    handouts = commands.add_parser(
        "handouts", help="take the answers out of assignments"
    )
    add = handouts.add_argument
    add("source", type=expand, metavar="FOLDER", help="holds the source notebooks")
    add(
        "--out",
        type=expand,
        default="handouts",
        metavar="FOLDER",
        help="default: handouts",
    )
    add("--problems", type=expand, metavar="F.toml", help="also print these problems")
    handouts.set_defaults(run=_handouts)

    grade = commands.add_parser("grade", help="mark submissions, by running their code")
    add = grade.add_argument
    add("source", type=expand, metavar="ASSIGNMENT.ipynb", help="the source notebook")
    add("folder", type=expand, metavar="FOLDER", help="a folder or notebook a student")
    add("--out", type=expand, default="grades.csv", metavar="F.csv", help="a new file")
    add(
        "--roster",
        type=expand,
        metavar="FILE",
        help="names, one a line, to list absentees",
    )
    add("--timeout", type=float, default=60, help="seconds a cell (default: 60)")
    grade.set_defaults(run=_grade)


def _handouts(args: argparse.Namespace) -> None:
    from golearn.classroom.handouts import handout

    refuse_streams(args.source, args.out)
    sources = sorted(p for p in args.source.glob("*.ipynb") if p.name[0] != ".")
    if not sources:
        raise ValueError(f"{args.source}: not a folder with notebooks in it")
    files = {args.out / source.name: handout(source) for source in sources}
    for path in files:
        if path.exists() and b"BEGIN SOLUTION" in path.read_bytes():
            raise ValueError(f"{path}: this has solutions, which would be lost")
    if args.problems:
        from golearn.views.life.sheets import problem_sheet

        try:
            problems = tomllib.loads(_text(args.problems))
            sheet = partial(problem_sheet, problems, folder=args.problems.parent)
            files[args.out / "problems.html"] = sheet(answers=False).encode()
            key = args.out.resolve().with_name(
                f"{args.out.resolve().name}-answers.html"
            )
            files[key] = sheet(answers=True).encode()
        except ValueError as error:
            raise ValueError(f"{args.problems}: {error}") from None
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(
                f"{args.problems}: not a list of problems: {error}"
            ) from None
    try:
        args.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f"{args.out}: {error.strerror}") from None
    for path, data in files.items():
        write_whole(path, data)
        print(printable(str(path)))


def _grade(args: argparse.Namespace) -> None:
    from golearn.classroom import grading
    from golearn.classroom.notebooks import read_source

    refuse_streams(args.source, args.folder, args.out)
    source = read_source(args.source)
    if args.out.exists():
        raise ValueError(f"{args.out}: this exists already; choose another with --out")
    if not args.timeout > 0:
        raise ValueError(f"the timeout must be positive, not {args.timeout}")
    roster = (
        filter(None, map(str.strip, _text(args.roster).splitlines()))
        if args.roster
        else ()
    )
    if not (
        args.folder.is_dir() and (found := grading.submissions(args.folder, roster))
    ):
        raise ValueError(f"{args.folder}: not a folder with submissions in it")
    say("warning: this runs students' code with your permissions, and no sandbox")
    grades: dict[str, grading.Grade] = {}
    write_whole(args.out, grading.as_csv(source, grades))
    for student, path in progress(found.items(), "students"):
        grades[student] = grading.grade(
            source, args.source.name, student, path, args.timeout
        )
        write_whole(args.out, grading.as_csv(source, grades))
        marks, feedback = grades[student]
        why = f": {feedback}" * feedback.startswith("Not marked")
        print(f"{sum(marks.values()):5g}  {printable(student + why)}", flush=True)


def _text(path: Path) -> str:
    try:
        with open_bytes(path) as file:
            text, remarks = decode(file.read())
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from None
    for remark in remarks:
        say(f"warning: {path}: {remark}")
    return text
