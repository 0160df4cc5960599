"""The published corpora, as they come: CHILL's `parse/2` lists, WASP's XML and the CCG files."""

import re
from collections.abc import Callable
from pathlib import Path
from xml.parsers import expat

from grammars.errors import InputError
from grammars.storage import check_size, read_text
from ilp.examples.example import Example

# Enough of a file to get past a licence or a document type to the first example.
_OPENING_BYTES = 16_384


def read_corpus(path: Path) -> list[Example] | None:
    """Return the examples of a published corpus, known by its content; None for any other file."""
    check_size(path, path.stat().st_size)
    with path.open("rb") as file:
        if not file.seekable():
            raise InputError(f"{path} is a pipe, which can be read only once. Save it as a file.")
        opening = file.read(_OPENING_BYTES).decode("utf-8-sig", errors="replace")
    for pattern, read in _FORMATS:
        if re.match(pattern, opening):
            return read(path)
    return None


def _parse_facts(path: Path) -> list[Example]:
    """Return the examples of CHILL's facts `parse([Word, ...], Form)`."""
    from ilp_prolog.terms import read_facts

    facts, _ = read_facts(path)
    examples = []
    for fact in facts:
        place = f"{path}, line {fact.line}"
        match fact.name, fact.arguments:
            case "parse", [[_, *_] as words, str(form)]:
                examples.append(Example(" ".join(map(str, words)), form, place=place))
            case _:
                raise InputError(f"{place}: expected a fact parse([Word, ...], Form).")
    return examples


def _wasp(path: Path) -> list[Example]:
    """Return the English questions and FunQL forms of WASP's XML."""
    parser = expat.ParserCreate()
    examples: list[Example] = []
    fields: dict[str, list[str]] = {}
    field, place = "", ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal field, place
        language = attributes.get("lang")
        if tag == "example":
            place = f"{path}, line {parser.CurrentLineNumber}"
            fields.clear()
        elif tag == "nl" and language in (None, "en"):
            field = "question"
        elif tag == "mrl" and (language is None or language.endswith("funql")):
            field = "form"
        fields[field] = []

    def end(tag: str) -> None:
        nonlocal field
        field = ""
        if tag == "example":
            question, form = ("".join(fields.get(k, ())).strip() for k in ("question", "form"))
            if not question or not form:
                raise InputError(f"{place}: an example needs an English <nl> and a FunQL <mrl>.")
            examples.append(Example(question, form, place=place))

    def refuse_entity(*_: object) -> None:
        raise InputError(
            f"{path}, line {parser.CurrentLineNumber}: XML entities are not expanded. "
            "Remove the declaration and write their text out."
        )

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: fields.setdefault(field, []).append(text)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(path.read_bytes(), True)
    except expat.ExpatError as error:
        raise InputError(
            f"{path}, line {error.lineno}: the XML is broken ({expat.ErrorString(error.code)})."
        ) from None
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(f"{path}, line 1: {error}. Save it as UTF-8, and say so there.") from None
    return examples


def _ccg(path: Path) -> list[Example]:
    """Return the examples of UBL's and SPF's files: a question, a form, then an empty line."""
    lines = re.split(r"\r\n?|\n", read_text(path))
    examples = []
    block: list[str] = []
    place = ""
    for number, line in enumerate([*map(str.strip, lines), ""], 1):
        if line and not line.startswith("//"):
            place = place if block else f"{path}, line {number}"
            block.append(line)
        elif block and not line:
            if len(block) < 2:
                raise InputError(f"{place}: expected a form on the line after the question.")
            examples.append(Example(block[0], " ".join(block[1:]), place=place))
            block = []
    return examples


_FORMATS: list[tuple[str, Callable[[Path], list[Example]]]] = [
    (r"(?s)(?>\s+|%[^\n]*|/\*.*?\*/|:-[^\n]*)*+parse\(\s*\[", _parse_facts),
    (r"(?s)\s*<(?:[?!].*<)?examples[\s>]", _wasp),
    (r"(?>\s+|//.*)*+[^\s{\[].*\n(?:\(.*\)|[^\s,;\"]+:\w+)[ \t\r]*(?:\n\s*\n|\s*\Z)", _ccg),
]
