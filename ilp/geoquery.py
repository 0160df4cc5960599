"""Downloads the public GeoQuery files, and makes example files of them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pooch

from grammars.errors import InputError
from grammars.storage import write_atomically
from ilp.databases.opening import open_database

GITHUB = "https://raw.githubusercontent.com"
SPLITS = {"standard": "standard.json", "template": "template_1.json", "length": "length_1.json"}
TRANSLATIONS = ("es", "ja", "tr")

_TEXAS = "tomsherborne/geoquery-src/0f1602984bd1f2183d201d101563d49df5d2d802/data"
_WASP = "allanj/dep-hybrid-tree/bc1b607cabe7e28271dfa0b7179a63bbd5d380a8/data/org-geo"
_NQG = (
    "google-research/language/865fae65f63ef7e6b2989d4ff8b47f61750415a8"
    "/language/compgen/nqg/tasks/geoquery/splits"
)


@dataclass(frozen=True)
class Source:
    """A file's place on the server, as repository, commit and path, and its hash."""

    place: str
    sha256: str


SOURCES = {
    "geobase.pl": Source(
        f"{_TEXAS}/geobase", "cfe1d62b6254ac8cae79a4c206c7e41b19e94852351caa0a17f5f335acf7086d"
    ),
    "as-published/geoqueries880": Source(
        f"{_TEXAS}/geoqueries880",
        "98186e7a351bf8788b8278a251773b040672d58a071af16690b2beb0c9aacd07",
    ),
    "as-published/geoqueries250": Source(
        f"{_TEXAS}/geoqueries250",
        "8ed3e84c84cf6a04c95b4d72e184f556b934f35c22194f956422f1558b47a54e",
    ),
    "as-published/corpus.xml": Source(
        f"{_WASP}/corpus.xml", "888d2ddcf3d98d711618999f96c374c26d7a05638dc1f8a7b8c327f5fc6d1ee4"
    ),
    "as-published/standard.json": Source(
        f"{_NQG}/standard.json", "e05d48357694bfa7ce9b9257cc05aa413dc843b483af8b1a462f30cbebe8fbc8"
    ),
    "as-published/template_1.json": Source(
        f"{_NQG}/template_1.json",
        "7549bcc721ac8102de5a513baab5d3d4f438033a552328ddfe7c0284929ab9e0",
    ),
    "as-published/length_1.json": Source(
        f"{_NQG}/length_1.json", "7908c912927f20f692c3edb102d6bc944652d0345a2f51682f3b7ed703973be4"
    ),
}

_Record = Mapping[str, object]


def fetch(folder: Path, server: str = GITHUB, sources: Mapping[str, Source] = SOURCES) -> None:
    """Fill a folder with the published files and the example files. Sound downloads are kept."""
    pooch.get_logger().setLevel("WARNING")
    (folder / "languages").mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        _download(f"{server.rstrip('/')}/{source.place}", source.sha256, folder / name)
    _convert(folder)


def _download(url: str, sha256: str, path: Path) -> None:
    try:
        pooch.retrieve(url, f"sha256:{sha256}", path.name, path.parent)
    except OSError as error:
        raise InputError(
            f"{url} could not be downloaded ({error}). Check the connection and try again, "
            f"or put the file at {path} yourself."
        ) from None
    except ValueError as error:
        raise InputError(
            f"{url} did not give the pinned file, so it was not kept. {error}"
        ) from None


def _convert(folder: Path) -> None:
    """Write the examples. The corpus has no answers, so they are those of our own executor."""
    published, database = folder / "as-published", open_database(folder / "geobase.pl")
    splits = {name: json.loads((published / file).read_bytes()) for name, file in SPLITS.items()}
    english: list[_Record] = []
    translated: dict[str, list[_Record]] = {language: [] for language in TRANSLATIONS}
    for example in ElementTree.parse(published / "corpus.xml").iter("example"):
        texts = {
            part.get("lang"): (part.text or "").strip()
            for part in example
            if part.tag in ("nl", "mrl")
        }
        form = texts["geo-funql"]
        record = {"id": int(example.attrib["id"]), "question": texts["en"], "form": form}
        english.append(
            record | {"prolog": texts["geo-prolog"], "answer": database.query(form).items}
        )
        for language in texts.keys() & translated.keys():
            translated[str(language)].append(record | {"question": texts[language]})

    def part(name: str, *fields: str) -> list[_Record]:
        ids = set(splits["standard"][name])
        return [{f: e[f] for f in ("id", "question", *fields)} for e in english if e["id"] in ids]

    _write(folder / "geo880.jsonl", english)
    _write(folder / "train.jsonl", part("train", "form"))
    _write(folder / "train-answers.jsonl", part("train", "answer"))
    _write(folder / "test.jsonl", part("test", "form", "answer"))
    _write(folder / "splits.json", [splits])
    for language, records in translated.items():
        _write(folder / "languages" / f"{language}.jsonl", records)


def _write(path: Path, records: Iterable[_Record]) -> None:
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in records)
    write_atomically(path, "".join(lines).encode())
