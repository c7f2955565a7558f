"""The examples in the docs: each file's blocks run in order, in one namespace, in an empty folder."""

import doctest
import re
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


def test_the_library_page_covers_every_public_name():
    text = (ROOT / "docs" / "programmers" / "library.md").read_text(encoding="utf-8")
    assert [name for name in comet_cards.__all__ if not re.search(rf"`{name}\b", text)] == []
