"""Bring every language's `.po` file up to date with the sentences in the code, and list what is left to translate.

python scripts/catalogues.py        update them all
python scripts/catalogues.py pt     and start a new language
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.extract import extract_javascript, extract_python
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "src" / "comet_cards"
LOCALES = PACKAGE / "locales"

_EXTRACTORS: dict[str, Any] = {".py": extract_python, ".js": extract_javascript}
_LITERALS = {"t": 1, "tn": 2, "tc": 2}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")


def extracted(package: Path = PACKAGE) -> Catalog:
    """Every message that the Python and the pages mark with `t`, `tn` or `tc`."""
    template = Catalog()
    for path in sorted(path for path in package.rglob("*") if path.suffix in _EXTRACTORS):
        source = re.sub(rb"function t[nc]?\(", b"function (", path.read_bytes())
        place = path.relative_to(package).as_posix()
        calls = _EXTRACTORS[path.suffix](
            io.BytesIO(source), _LITERALS, ["Translators:"], {"parse_template_string": True}
        )
        for line, function, arguments, comments in calls:
            texts = (arguments if isinstance(arguments, tuple) else (arguments,))[: _LITERALS[function]]
            if len(texts) < _LITERALS[function] or not all(texts):
                raise ValueError(f"{place}, line {line}: {function} needs plain strings, or nothing can translate it")
            context, key = texts if function == "tc" else (None, texts if function == "tn" else texts[0])
            if (known := template.get(key, context)) and known.id != key:
                raise ValueError(f"{place}, line {line}: {key!r} clashes with {known.id!r}")
            notes = [comment.removeprefix("Translators:").strip() for comment in comments]
            template.add(key, None, [(place, 0)], auto_comments=notes, context=context).flags.clear()
    return template


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """Each entry that is missing, stale or unfinished, or whose placeholders are not those of the English."""
    wanted = {(message.context, message.id) for message in template if message.id}
    found = {(message.context, message.id): message for message in catalogue if message.id}
    yield from (f"missing: {english!r}" for _, english in sorted(wanted - found.keys(), key=str))
    for (context, english), message in found.items():
        forms = [message.string] if isinstance(message.string, str) else list(message.string or [""])
        if (context, english) not in wanted:
            yield f"stale: {english!r}"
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
