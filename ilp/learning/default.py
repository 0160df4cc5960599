"""The model that a database has without any example of the user's."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from grammars.errors import InputError
from grammars.storage import cache_folder
from ilp.generation.shipped import is_geography
from ilp.learning.setting import Setting
from ilp.model import Model
from ilp.model_files import load_model, save_model
from ilp.text.language import load_language

EPOCHS = 3  # With the forms given, more gain nothing.

_ROOT = Path(__file__).parent.parent.parent
_SOURCES = (
    "constraints/*.py",
    "grammars/**/*.py",
    "ilp/model*.py",
    "ilp/databases/*.py",
    "ilp_tables/**/*.py",
    "ilp/examples/*.py",
    "ilp/generation/*.py",
    "ilp/geography/*.*",
    "ilp/learning/*.py",
    "ilp/text/*.py",
)


def default_model(setting: Setting) -> Model:
    """Return the general model, or for geography and other languages a learned one."""
    if not is_general(setting):
        return learned_model(setting)
    from ilp.general.learning import general_model

    return replace(general_model(setting.database, setting.aliases), today=setting.today)


def is_general(setting: Setting) -> bool:
    """Return whether the general model is a setting's default."""
    return setting.language == load_language() and not is_geography(setting.database.description)


def learned_model(setting: Setting) -> Model:
    """Return a constraint parser that has learned the starting questions of a schema, once."""
    path = cache_folder() / "models" / f"{_digest(setting)}.model"
    with suppress(OSError, InputError):
        return replace(load_model(path, setting.database), aliases=setting.aliases)
    model = _learned(replace(setting, aliases=()))
    with suppress(OSError):  # Without a cache it is only slower.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        save_model(model, path)
    return replace(model, aliases=setting.aliases)


def _learned(setting: Setting) -> Model:
    from constraints.exploring import explore
    from constraints.parser import ConstraintParser
    from ilp.learning.lessons import FormLesson
    from ilp.learning.lexicon import SEED_WORDS

    def progress(stage: str, done: int, total: int) -> None:
        setting.progress("Learning this database's questions (once)", done, total)

    lessons = [FormLesson(*pair, setting.database.grammar) for pair in setting.starting_pairs()]
    engine = ConstraintParser(setting.database.grammar, setting.lexicon(SEED_WORDS))
    trees = explore(engine, lessons, setting.seed, progress, schedule=[0] * EPOCHS)
    derived = [(lesson.sentence, tree) for lesson, tree in zip(lessons, trees, strict=True)]
    return setting.model("constraints", engine, engine.lexicon, derived, {})


def _digest(setting: Setting) -> str:
    """Return a name for all that the model depends on, the code that learns it included.

    The rows are left out. They only lend names to generated questions, and any would do.
    """
    digest = hashlib.sha256(
        msgspec.json.encode([setting.database.description, setting.language, setting.seed])
    )
    for path in sorted(each for pattern in _SOURCES for each in _ROOT.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()
