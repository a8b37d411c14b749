"""usage: check_docs.py excerpts | links | public | tags | commands TOOL

Holds README.md and docs/ to the code: each snippet is an excerpt of a file that the build compiles
or runs, each link has a target, and each command and scenario succeeds. Neither they nor the
examples name anything private, and evidence tags keep out of running text.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_PATTERNS = {
    "cpp": ["*.cpp", "*.hpp"],
    "c": ["*.c"],
    "csharp": ["*.cs"],
    "python": ["*.py"],
    "cmake": ["CMakeLists.txt"],
    "csv": ["*.csv"],
}


def blocks() -> Iterator[tuple[str, str, str]]:
    """Each fenced block's page, language and text."""
    for page in PAGES:
        fences = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text("utf-8"), re.M | re.S)
        for language, text in fences:
            yield page.name, language, text


def squeeze(text: str) -> str:
    return " ".join(text.split())


def sources(language: str) -> Iterator[str]:
    for folder in ("tests", "examples"):
        for pattern in SOURCE_PATTERNS.get(language, []):
            for path in (ROOT / folder).rglob(pattern):
                yield squeeze(path.read_text("utf-8", "replace"))


def stale_excerpts() -> Iterator[str]:
    for page, language, text in blocks():
        if language in ("sh", "toml", "text"):
            continue
        if not any(squeeze(text) in source for source in sources(language)):
            yield f"{page}: this '{language}' block is in no file of tests/ or examples/:\n{text}"


def broken_links() -> Iterator[str]:
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
        for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
            path = page.parent / target if target else page
            if not path.exists():
                yield f"{page.name}: no file {target}"
            elif anchor and anchor not in anchors(path):
                yield f"{page.name}: no heading #{anchor} in {path.name}"
    index = PAGES[0].read_text("utf-8")
    for page in PAGES[1:]:
        if f"(docs/{page.name})" not in index:
            yield f"README.md does not list docs/{page.name}"


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def private_names() -> Iterator[str]:
    examples = sorted(path for path in (ROOT / "examples").rglob("*") if path.is_file())
    for path in PAGES + examples:
        if "node_modules" in path.parts:
            continue
        for number, line in enumerate(path.read_text("utf-8", "replace").splitlines(), 1):
            if re.search(r"\bdetail(::|/)|(::|namespace )detail\b", line):
                yield f"{path.relative_to(ROOT)}:{number}: this is not public: {line.strip()}"


def tags_in_prose() -> Iterator[str]:
    for page in PAGES:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
        for line in text.splitlines():
            if not line.startswith(("|", "#")) and re.search(r"\([RDMCPO][),;]", line):
                yield f"{page.name}: put this line's tag in a table or a heading: {line}"


def commands_of(language: str, text: str, copy: Path) -> list[str]:
    """A scenario is saved beside hero.csv, which one of them names."""
    if language == "toml":
        (copy / "tests" / "docs" / "block.toml").write_text(text, "utf-8")
        return ["build/bin/aimstep run tests/docs/block.toml --set duration_s=2"]
    lines = text.replace("\\\n", " ").splitlines() if language == "sh" else []
    return [line.split(" #")[0].strip() for line in lines]


def failing_commands(tool: str) -> Iterator[str]:
    """Runs them in a copy. The quickstart jobs, and what needs one first, are left to CI."""
    ci = (ROOT / ".ci" / "run").read_text("utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "aimstep"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("build", ".git"))
        (copy / "build" / "bin").mkdir(parents=True)
        (copy / "build" / "bin" / "aimstep").symlink_to(tool)
        for page, language, text in blocks():
            for command in commands_of(language, text, copy):
                if command.startswith(("sh cmake/quickstart.sh", "build/python/")):
                    if command not in ci:
                        yield f"{page}: CI does not run: {command}"
                    continue
                result = subprocess.run(
                    command, shell=True, cwd=copy, capture_output=True, text=True, check=False
                )
                if result.returncode != 0:
                    yield f"{page}: {command}\n{result.stdout}{result.stderr}"


def main(arguments: list[str]) -> int:
    if arguments == ["excerpts"]:
        problems = list(stale_excerpts())
    elif arguments == ["links"]:
        problems = list(broken_links())
    elif arguments == ["public"]:
        problems = list(private_names())
    elif arguments == ["tags"]:
        problems = list(tags_in_prose())
    elif len(arguments) == 2 and arguments[0] == "commands":
        problems = list(failing_commands(arguments[1]))
    else:
        print(__doc__, file=sys.stderr)
        return 2
    print("\n".join(problems) or f"{len(PAGES)} pages hold")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
