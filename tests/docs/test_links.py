"""Every relative link in the Markdown pages leads to a file and a heading that exist, and so does
every page of the manual that a source file names."""

import re
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

CODE_BLOCK = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)
LINK = re.compile(r'(?:\]\(|\bsrc=")([^)"\s]+)')
PAGE_NAME = re.compile(rb"\bdocs/[\w-]+\.md\b")


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: lower case, no punctuation, and a hyphen for each space."""
    titles = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page: Path) -> Iterator[str]:
    for link in LINK.findall(CODE_SPAN.sub("", prose(page))):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def missing_pages(source: Path) -> list[str]:
    names = [name.decode() for name in PAGE_NAME.findall(source.read_bytes())]
    return [name for name in names if not (ROOT / name).exists()]


def project_files() -> list[Path]:
    top = [path for path in ROOT.iterdir() if not path.name.startswith(".")]
    folders = [path for path in top if path.is_dir() and not path.name.startswith("build")]
    paths = [*top, *(path for folder in folders for path in folder.rglob("*"))]
    return sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)


class Links(unittest.TestCase):
    def test_every_link_resolves(self) -> None:
        pages = [path for path in project_files() if path.suffix == ".md"]
        self.assertIn(ROOT / "docs/rules.md", pages)
        broken = [f"{page}: {link}" for page in pages for link in broken_links(page)]
        self.assertFalse(broken, "\n" + "\n".join(broken))

    def test_every_named_page_exists(self) -> None:
        missing = [f"{path}: {name}" for path in project_files() for name in missing_pages(path)]
        self.assertFalse(missing, "\n" + "\n".join(missing))

    def test_no_judge_is_offered_that_cannot_run_the_wrapper(self) -> None:
        rows = re.findall(
            r"^\| (.*?) \| `(?:testlib|kattis)`", prose(ROOT / "docs/missions.md"), re.M
        )
        self.assertIn("Hydro", rows)
        self.assertFalse({"DMOJ", "UOJ"} & set(rows))

    def test_a_broken_link_is_found(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text(
                "# C and `C++`\n[a](#c-and-c) [b](page.md#c-and-c) [c](https://example.org/x)\n"
                "```sh\n# comment\n[d](in-a-block.md)\n```\n`[e](in-a-span.md)`\n"
                '[f](#comment) [g](gone.md) <img src="gone.svg">\n'
            )
            self.assertEqual(list(broken_links(page)), ["#comment", "gone.md", "gone.svg"])


if __name__ == "__main__":
    unittest.main()
