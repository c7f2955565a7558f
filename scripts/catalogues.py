"""Bring every language's `.po` file up to date with the sentences in the code, and list what is left to translate.

python scripts/catalogues.py        update them all
python scripts/catalogues.py pt     and start a new language
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "comet_cards"
LOCALES = PACKAGE / "locales"

_LITERALS = {"t": 1, "tn": 2, "tc": 2}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
_NOTE = re.compile(r"\s*(?:#|//) Translators: (.*)")
_JS_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_JS_TEXT = rf"\s*{_JS_STRING}(?:\s*\+\s*{_JS_STRING})*\s*[,)]"
_JS_CALL = re.compile(rf"(?<![\w.$])(?<!function )(t[nc]?)\(({_JS_TEXT})?({_JS_TEXT})?")
_JS_COMMENT = re.compile(r"^[ \t]*(?://|/?\*).*", re.MULTILINE)

Call = tuple[int, str, list[str | None]]
"""A line, a function's name, and its first arguments where they are plain strings."""


def extracted(package: Path = PACKAGE) -> Catalog:
    """Every message that the Python and the pages mark with `t`, `tn` or `tc`.

    Babel's own extractors lose a call that is nested in another, as a placeholder's value often is.
    """
    template = Catalog()
    for path in sorted(path for path in package.rglob("*") if path.suffix in (".py", ".js")):
        source, place = path.read_text(encoding="utf-8"), path.relative_to(package).as_posix()
        line_above = dict(enumerate(source.split("\n"), start=2))
        for line, function, arguments in (_python_calls if path.suffix == ".py" else _script_calls)(source):
            texts = tuple(filter(None, arguments[: _LITERALS[function]]))
            if len(texts) < _LITERALS[function]:
                raise ValueError(f"{place}, line {line}: {function} needs plain strings, or nothing can translate it")
            context, key = texts if function == "tc" else (None, texts if function == "tn" else texts[0])
            if (known := template.get(key, context)) and known.id != key:
                raise ValueError(f"{place}, line {line}: {key!r} clashes with {known.id!r}")
            template.add(
                key, None, [(place, 0)], auto_comments=_NOTE.findall(line_above.pop(line, "")), context=context
            )
    return template


def _python_calls(source: str) -> Iterator[Call]:
    for node in sorted(ast.walk(ast.parse(source)), key=lambda node: getattr(node, "lineno", 0)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _LITERALS:
            yield (
                node.lineno,
                node.func.id,
                [str(arg.value) if isinstance(arg, ast.Constant) else None for arg in node.args],
            )


def _script_calls(source: str) -> Iterator[Call]:
    code = _JS_COMMENT.sub("", source)
    for call in _JS_CALL.finditer(code):
        texts = [text and "".join(map(ast.literal_eval, re.findall(_JS_STRING, text))) for text in call.group(2, 3)]
        yield code.count("\n", 0, call.start()) + 1, call[1], texts


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Each entry that is missing, stale or unfinished, or whose placeholders are not those of the English."""
    wanted = {(message.context, message.id): message for message in template if message.id}
    found = {(message.context, message.id): message for message in catalogue if message.id}
    yield from (f"missing: {english!r}" for _, english in sorted(wanted.keys() - found.keys(), key=str))
    for (context, english), message in found.items():
        forms = [message.string] if isinstance(message.string, str) else list(message.string or [""])
        if (context, english) not in wanted:
            yield f"stale: {english!r}"
        elif _is_in_a_page(message) != _is_in_a_page(wanted[context, english]):
            yield f"stale list of files: {english!r}"
        elif message.fuzzy or not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
            yield f"missing: {english!r}"
        elif not all(_has_the_placeholders(form, message) for form in forms):
            yield f"wrong placeholder: {english!r}"


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, template: Catalog) -> Catalog:
    """Keep the translations that are still wanted. A reworded sentence keeps its old one, marked fuzzy."""
    catalogue = load(path) if path.exists() else Catalog(locale=path.stem.replace("-", "_"))
    catalogue.update(template)
    save(path, catalogue)
    return catalogue


def save(path: Path, catalogue: Catalog) -> None:
    locale = Locale.parse(path.stem.replace("-", "_"))
    name = locale.display_name or path.stem
    headers = {
        "Language": path.stem,
        "X-Language-Name": name[0].upper() + name[1:],
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    for message in catalogue:
        message.flags &= {"fuzzy"}
    entries = io.BytesIO()
    write_po(entries, catalogue, width=120, omit_header=True, ignore_obsolete=True, include_lineno=False)
    header = 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}: {value}\\n"\n' for field, value in headers.items())
    path.write_bytes(f"{header}\n".encode() + entries.getvalue().rstrip() + b"\n")


def _is_in_a_page(message: Message) -> bool:
    """Pages are sent only the entries whose `#:` comment names one of their files."""
    return any(file.endswith(".js") for file, _ in message.locations)


def _has_the_placeholders(form: str, message: Message) -> bool:
    """A plural form may spell its number out, as in "one card"."""
    english = message.id if isinstance(message.id, str) else message.id[1]
    wanted, found = (set(_PLACEHOLDER.findall(text)) for text in (english, form))
    return found <= wanted and all(message.pluralizable and lost.startswith("{count") for lost in wanted - found)


def main() -> None:
    template = extracted()
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{tag}.po" for tag in sys.argv[1:])}):
        left = list(problems(update(path, template), template))
        print(f"{path.name}: {len(template) - len(left)} of {len(template)} translated", *left[:10], sep="\n  ")


if __name__ == "__main__":
    main()
