"""The manual's examples run as they stand, in a folder that holds the sample."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", ["command-line", "archive", "tables", "python", "digest", "search", "briefings"])
def test_a_pages_examples_run(newsbeam, page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample", tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"))
    assert blocks
    for language, code in blocks:
        if language == "python":
            exec(code, {})
        elif language == "toml":
            Path(code.splitlines()[0].removeprefix("# ")).write_text(code)
        else:
            for program, *arguments in (shlex.split(line, comments=True) for line in code.splitlines()):
                done = newsbeam(*arguments)
                assert (program, done.status, re.sub("^Wrote .*\n", "", done.err)) == ("newsbeam", 0, "")


def test_links_between_pages_lead_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
