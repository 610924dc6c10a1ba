"""Measures how often `stress` explains a failure: survey.py BUBBLE_CLI [NAME]...

It runs the solutions in right/, and those that bugs.toml makes of them. A NAME is a bug's or a set's.
It fails if a right one fails, or if a name or a note misleads. It needs Python 3.11, g++ and a JDK.
"""

import json
import shlex
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import NotRequired, TypedDict

HERE = Path(__file__).parent
# By ending: the source's name, the command that builds it, and the one that runs it.
LANGUAGES = {
    ".cpp": ("a.cpp", "g++ -O2 -w a.cpp", "./a.out"),
    ".java": ("Main.java", "javac Main.java", "java -XX:TieredStopAtLevel=1 Main"),
    ".py": ("a.py", "true", shlex.join([sys.executable, "a.py"])),
}
# The starts of the notes that give only a symptom, or a next step, and so explain nothing.
SYMPTOMS = (
    "on 3",
    "the solution is right where nothing pops",
    "the solution finishes on",
    "the solution gives different",
)
ADVICE = "to check C or C++"


class Bug(TypedDict):
    of: str
    edits: list[str]
    true: list[str]
    run: NotRequired[str]


def stress(binary: Path, bug: Bug, flags: str = "") -> tuple[str, list[str]]:
    """The verdict, and the names and notes. `flags` are added to the build."""
    right = HERE / "right" / bug["of"]
    source = right.read_text()
    for old, new in zip(bug["edits"][::2], bug["edits"][1::2], strict=True):
        if old not in source:
            raise ValueError(f"{right} has no {old!r}")
        source = source.replace(old, new)
    name, build, run = LANGUAGES[right.suffix]
    command = ["sh", "-c", bug["run"]] if "run" in bug else shlex.split(run)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(source)
        subprocess.run(build.split() + flags.split(), cwd=folder, check=True)
        call = [str(binary), "stress", "--seed", "1", "--json", "--", *command]
        done = subprocess.run(call, cwd=folder, stdout=subprocess.PIPE, check=False)
    found = json.loads(done.stdout)
    notes = [note for note in found["notes"] if not note.startswith("shrinking")]
    return found["verdict"], found["mistakes"] + notes


def grade(bug: Bug, verdict: str, said: list[str]) -> str:
    if verdict == "ok":
        return "passed"
    causes = [note for note in said if not note.startswith((*SYMPTOMS, ADVICE))]
    if not all(any(true in cause for true in bug["true"]) for cause in causes):
        return "MISLED"
    if causes:
        return "explained"
    return "symptom" if any(note.startswith(SYMPTOMS) for note in said) else "nothing"


def follow(binary: Path, bug: Bug) -> tuple[str, list[str]]:
    """The grade, and what was said. With no cause yet, it takes the advice to rebuild."""
    verdict, said = stress(binary, bug)
    result = grade(bug, verdict, said)
    advice = [note for note in said if note.startswith(ADVICE)]
    if advice and result in ("symptom", "nothing"):
        _, again = stress(binary, bug, flags=advice[0].split("`")[1])
        if reports := [note for note in again if note.startswith("the sanitizer says")]:
            return "sanitizer", reports
    return result, said


def main() -> int:
    binary, names = Path(sys.argv[1]).resolve(), sys.argv[2:]
    rights = sorted(path.name for path in (HERE / "right").glob("*.*"))
    sets = {"right": {name: Bug(of=name, edits=[], true=[]) for name in rights}}
    sets |= tomllib.loads((HERE / "bugs.toml").read_text())
    total: Counter[str] = Counter()
    for title, bugs in sets.items():
        grades: Counter[str] = Counter()
        for name, bug in bugs.items():
            if names and name not in names and title not in names:
                continue
            result, said = follow(binary, bug)
            if title == "right" and (result != "passed" or said):
                result = "MISLED"
            grades[result] += 1
            print(f"{name:24} {result:12} {'; '.join(said)[:150]}", flush=True)
        print(f"== {title}: {dict(grades)}\n")
        total += grades
    return int(total["MISLED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
