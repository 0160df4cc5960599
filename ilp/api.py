"""The verbs of the Python API."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, get_args

from grammars.errors import InputError
from grammars.parse import Progress, quietly
from ilp.databases.database import Database
from ilp.databases.opening import open_database
from ilp.examples.names import load_names
from ilp.learners import parts_of
from ilp.learning.curriculum import Examples, listed
from ilp.learning.default import default_model
from ilp.learning.lessons import Feedback
from ilp.learning.setting import Setting
from ilp.model import Aliases
from ilp.model_files import is_model, load_model
from ilp.parser import Parser
from ilp.text.language import ENGLISH, Language, load_language

if TYPE_CHECKING:
    from ilp.evaluation.folds import Learn
    from ilp.learning.feedback import Method as TrainingMethod
    from ilp_prolog.chill.model import Method as InductionMethod
    from ilp_prolog.chill.training import LexiconLearner

File = str | os.PathLike[str]
DatabaseLike = Database | File | None
NamesLike = Aliases | File | None
LanguageLike = Language | File | None


def induce(
    examples: Examples,
    db: DatabaseLike = None,
    *,
    method: "InductionMethod" = "weighted",
    lexicon: "LexiconLearner" = "em",
    from_scratch: bool = False,
    names: NamesLike = None,
    language: LanguageLike = None,
    seed: int = 0,
    progress: Progress = quietly,
    trace: Callable[[str], None] | None = None,
) -> Parser:
    """Return a CHILL parser, induced from questions with forms."""
    from ilp.learning.chill import learn
    from ilp_prolog.chill.alignment import LexiconLearner
    from ilp_prolog.chill.model import Method

    _check_choice("method", method, Method)
    _check_choice("lexicon", lexicon, LexiconLearner)
    setting = _setting(db, names, language, from_scratch, seed, progress)
    model, report = learn(listed(examples), setting, method, lexicon, trace)
    return Parser([model], report)


def train(
    examples: Examples,
    db: DatabaseLike = None,
    *,
    feedback: Feedback | None = None,
    method: "TrainingMethod" = "explore",
    start: Parser | None = None,
    wordnet: bool = False,
    from_scratch: bool = False,
    names: NamesLike = None,
    language: LanguageLike = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Parser:
    """Return a constraint parser, trained from yes/no feedback or, where they are given, forms.

    `feedback(question, answer)` is the world; without it, the examples' answers stand for it.
    With `start`, training goes on from that parser, which itself stays as it is.
    The method "self-training" reads the questions alone. `wordnet` adds words like the seed words.
    """
    from ilp.learning.feedback import Method, learn

    _check_choice("method", method, Method)
    setting = _setting(
        start.database if start and db is None else db,
        names,
        language,
        from_scratch,
        seed,
        progress,
    )
    if start:
        setting = replace(
            setting, language=start.model.language, aliases=start.model.aliases + setting.aliases
        )
    model, report = learn(
        listed(examples), setting, method, feedback, start.model if start else None, wordnet
    )
    return Parser([model], report)


def learner(
    kind: str,
    db: DatabaseLike = None,
    *,
    from_scratch: bool = False,
    names: NamesLike = None,
    language: LanguageLike = None,
    seed: int = 0,
) -> "Learn":
    """Return `induce` or `train` with the files already read, so that it can run on any machine."""
    setting = _setting(db, names, language, from_scratch, seed, quietly)
    return partial(
        resolve_name(parts_of(kind).learn),
        db=setting.database,
        from_scratch=from_scratch,
        names=setting.aliases,
        language=setting.language,
        seed=seed,
    )


def load(
    *models: File,
    db: DatabaseLike = None,
    names: NamesLike = None,
    language: LanguageLike = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Parser:
    """Return the parser in a file, or several that vote, or with none the database's default one.

    `language` and `seed` are for the default model; a saved one has its own.
    """
    if not models:
        setting = _setting(db, names, language, False, seed, progress)
        if not setting.language.templates:
            raise InputError(
                "The language file has no [templates], from which a first model is learned. "
                f"Add them as in {ENGLISH}, or train a model on examples and give it with --model."
            )
        return Parser([default_model(setting)])
    first = load_model(Path(models[0]), db if db is None or isinstance(db, Database) else Path(db))
    loaded = [first, *(load_model(Path(each), first.database) for each in models[1:])]
    if any(each.database is not first.database for each in loaded):
        raise InputError(
            "Models that vote must have been trained under one description of the database."
        )
    aliases = _aliases(names, first.database)
    return Parser([replace(each, aliases=each.aliases + aliases) for each in loaded])


def check_destination(out: Path) -> None:
    """Refuse, before any work on a model, a path that cannot be written or has another file."""
    if (out.exists() and not out.is_file()) or not os.access(out.parent, os.W_OK):
        raise InputError(f"{out} cannot be written. Name a file in a folder that you may write to.")
    if out.exists() and out.stat().st_size and not is_model(out):
        raise InputError(f"{out} exists and is not a model. Choose another --out, or remove it.")


def _setting(
    db: DatabaseLike,
    names: NamesLike,
    language: LanguageLike,
    from_scratch: bool,
    seed: int,
    progress: Progress,
) -> Setting:
    database = db if isinstance(db, Database) else open_database(db)
    tongue = (
        language if isinstance(language, Language) else load_language(Path(language or ENGLISH))
    )
    return Setting(database, tongue, _aliases(names, database), from_scratch, seed, progress)


def _check_choice(option: str, choice: str, choices: object) -> None:
    if choice not in get_args(choices):
        raise InputError(f"The {option} is one of {', '.join(get_args(choices))}, not '{choice}'.")


def _aliases(names: NamesLike, database: Database) -> Aliases:
    if isinstance(names, tuple):
        return names
    return tuple(load_names(names, database)) if names else ()
