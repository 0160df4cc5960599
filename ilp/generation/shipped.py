"""The questions that come with the built-in geography, and take the place of generated ones."""

from ilp.databases.loading import geography_description
from ilp.examples import Example, load_examples
from ilp.geography import QUESTIONS
from ilp.text.language import Language, load_language
from ilp_tables.description import Description


def shipped_examples(description: Description, language: Language) -> list[Example]:
    """Return the built-in questions, if they apply: in English, and to geography."""
    applies = language == load_language() and is_geography(description)
    return load_examples(QUESTIONS) if applies else []


def is_geography(description: Description) -> bool:
    """Return whether a description has all of geography's symbols."""
    geography = geography_description()
    return all(
        getattr(geography, part).keys() <= getattr(description, part).keys()
        for part in ("columns", "types", "properties", "relations", "attributes")
    )
