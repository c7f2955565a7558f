"""The examples in the docs: each file's blocks run in order, in one namespace, in an empty folder."""

import doctest
import os
import re
import subprocess
import sys
import textwrap
import types

import pytest

import comet_cards
from tests.helpers import ROOT

FENCE = re.compile(r"^( *)```(python|pycon)\b[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def blocks(path):
    text = path.read_text(encoding="utf-8")
    return [
        (found[2], textwrap.dedent(found[3]), text.count("\n", 0, found.start(3))) for found in FENCE.finditer(text)
    ]


def run_examples(path, namespace):
    for kind, source, line in blocks(path):
        if kind == "python":
            exec(compile("\n" * line + source, str(path), "exec"), namespace)
        else:
            test = doctest.DocTestParser().get_doctest(source, {}, path.name, str(path), line)
            test.globs, failures = namespace, []
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            result = runner.run(test, out=failures.append, clear_globs=False)
            assert result.attempted, f"{path.name}, line {line}: a pycon block with no example"
            assert not result.failed, "".join(failures)


PAGES = [path for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))) if blocks(path)]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_examples_run(path, tmp_path, monkeypatch):
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    run_examples(path, vars(module))


def test_a_wrong_example_is_caught(tmp_path):
    (tmp_path / "page.md").write_text("```python\nx = 1\n```\n\n```pycon\n>>> x + 1\n3\n```\n")
    with pytest.raises(AssertionError, match=r"line 6(.|\n)*Got:\s+2"):
        run_examples(tmp_path / "page.md", {})


def as_module(path):
    """A page's examples as one module, each on the line that it has in the page."""
    lines = [""] * (path.read_text(encoding="utf-8").count("\n") + 1)
    for kind, source, start in blocks(path):
        parser = doctest.DocTestParser()
        parts = [(0, source)] if kind == "python" else [(ex.lineno, ex.source) for ex in parser.get_examples(source)]
        for offset, code in parts:
            lines[start + offset : start + offset + code.count("\n")] = code.splitlines()
    return "\n".join(lines)


@pytest.mark.slow
def test_the_examples_pass_strict_mypy_and_a_wrong_one_does_not(tmp_path):
    (wrong := tmp_path / "wrong.md").write_text("```pycon\n>>> from comet_cards import Round\n>>> Round.deal(3)\n```\n")
    modules = {
        tmp_path / f"page_{number}_{page.stem.replace('-', '_')}.py": page
        for number, page in enumerate([wrong, *PAGES])
    }
    for module, page in modules.items():
        module.write_text(as_module(page), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--no-error-summary", *map(str, modules)]
    found = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "MYPYPATH": "src"}, capture_output=True, text=True, check=False
    )
    others = [line for line in found.stdout.splitlines() if "page_0_wrong.py" not in line]
    assert "page_0_wrong.py:3: error" in found.stdout
    assert not others, "\n".join(others)


def test_the_library_page_covers_every_public_name():
    text = (ROOT / "docs" / "programmers" / "library.md").read_text(encoding="utf-8")
    assert [name for name in comet_cards.__all__ if not re.search(rf"`{name}\b", text)] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    def links(page):
        targets = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]

    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    pages = set((ROOT / "docs").rglob("*.md"))
    assert pages <= {path for path, _ in links(ROOT / "README.md")}
    for page in (ROOT / "README.md", *pages):
        for path, anchor in links(page):
            assert anchor in anchors(path) if anchor else path.exists(), f"{page.name}: {path.name}#{anchor}"
