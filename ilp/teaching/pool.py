"""Questions that wait to be judged, and which of them would teach the most."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from grammars.errors import InputError
from grammars.queries.meaning import Name
from grammars.sentence import Sentence
from grammars.storage import read_text
from ilp.answering.voting import vote
from ilp.examples import Example, load_examples
from ilp.learning.curriculum import read_exercises
from ilp.model import Model

SHORTLIST = 12  # Questions that are parsed for one choice, which bounds its time in any pool.
CERTAIN = 1.05  # Just past any belief, so that even questions that seem sure are ordered.

_Phrase = tuple[str, ...]


def load_pool(path: Path) -> list[str]:
    """Return the questions in a file of examples, or in a .txt file with one on each line."""
    if path.suffix.lower() != ".txt":
        return [each.question for each in load_examples(path)]
    if questions := [line.strip() for line in read_text(path).splitlines() if line.strip()]:
        return questions
    raise InputError(f"{path} has no questions. Write one on each line.")


class Pool:
    """Asks first where the parser is unsure, and the phrases are common but little asked about."""

    def __init__(self, questions: Iterable[str], model: Model) -> None:
        exercises, _ = read_exercises(map(Example, questions), model.domain)
        self._waiting = {
            question: _phrases(model.reader(question))
            for question in (each.example.question for each in exercises)
        }
        self._common = Counter(phrase for each in self._waiting.values() for phrase in each)
        self._asked: Counter[_Phrase] = Counter()
        self._belief: dict[str, float] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def take(self, model: Model) -> str:
        """Remove and return the question from which this model should learn the most."""
        for question in sorted(self._waiting, key=self._worth, reverse=True)[:SHORTLIST]:
            ranking = vote([model], question)
            self._belief[question] = ranking[0][1] if ranking else 0
        question = max(self._waiting, key=self._worth)
        self._asked.update(self._waiting.pop(question))
        return question

    def _worth(self, question: str) -> float:
        phrases = self._waiting[question]
        news = sum(self._common[each] / (1 + self._asked[each]) ** 2 for each in phrases)
        return news / len(phrases) * (CERTAIN - self._belief.get(question, 0))


def _phrases(sentence: Sentence) -> list[_Phrase]:
    """Return the stems and the pairs of stems, with each name as its type."""
    stems = list(sentence.stems)
    for each in sorted(sentence.mentions, key=lambda each: each.end - each.start):
        kind = each.value.type if isinstance(each.value, Name) else "value"
        stems[each.start : each.end] = [f"<{kind}>"] + [""] * (each.end - each.start - 1)
    stems = list(filter(None, stems))
    return [*zip(stems), *pairwise(stems)]
