"""The generative story, and its training by EM.

A text is made by choosing records, then some fields of each, then a run of words for each field.
A word of a run either speaks of the field in general ("priced") or gives its value ("cheap").
Every record also has a null field, for words that are about nothing.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import regex

from grammars.parse import Progress, quietly
from grammars.words import Word, fold
from ilp_charts.correspondences.markov import Array, Chain, posterior
from ilp_charts.correspondences.scenes import Kind, Scene, Value, kinds_of

# The simpler levels come first: each word picks its own field, then fields follow one another in
# runs, and at last a text may pass from one record to another.
WORD_ROUNDS, FIELD_ROUNDS, RECORD_ROUNDS = 8, 6, 3
FIRST_SWITCH = 0.01
SMOOTHING = 0.01
NEAR = 0.05  # A number that is off by this share of itself is e times less likely to be said.
BATCH = 200  # Scenes whose arrays are in memory at once.
NULL = 0

_TOKEN = regex.compile(r"\d+(?:\.\d+)?|\p{Han}|[\p{L}\p{M}]+|[^\s\p{C}]")


@dataclass(frozen=True)
class Segment:
    """A part of a text, with the index of its record and its field, if it has one."""

    text: str
    record: int
    field: str | None


@dataclass(frozen=True)
class Alignment:
    """The record that explains a whole text best, how surely, and the parts of the text."""

    about: int
    probability: float
    segments: tuple[Segment, ...]


def align(scenes: Sequence[Scene], progress: Progress = quietly) -> list[Alignment]:
    """Return the alignment of each scene, under a model learned from all. Each must have words."""
    model = _Model(scenes)
    rounds = WORD_ROUNDS + FIELD_ROUNDS + RECORD_ROUNDS
    for done in range(rounds):
        if done == WORD_ROUNDS + FIELD_ROUNDS:
            model.switch = FIRST_SWITCH
        model.improve(in_runs=done >= WORD_ROUNDS)
        progress("Aligning", done + 1, rounds)
    found = dict(pair for batch in model.batches for pair in model.alignments(batch))
    return [found[index] for index in range(len(scenes))]


def tokens(text: str) -> list[Word]:
    """Return the words, numbers and marks of a text. A comma helps to show where a field ends."""
    return [Word(fold(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


class _Numbering(dict[Hashable, int]):
    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


@dataclass(frozen=True)
class _Batch:
    """Scenes of one length as arrays, by scene, word, record and field."""

    indices: list[int]
    words: np.ndarray
    present: np.ndarray
    fields: np.ndarray
    categories: np.ndarray  # Which value of which category a field has; 0 for the other kinds.
    copies: Array  # The probability of a word as a copy of a string or a number.


class _Model:
    def __init__(self, scenes: Sequence[Scene]) -> None:
        self.scenes, self.kinds = scenes, kinds_of(scenes)
        self.texts = [tokens(scene.text) for scene in scenes]
        self.vocabulary = _Numbering()
        self.fields, self.categories = _Numbering({None: NULL}), _Numbering({None: 0})
        shapes = defaultdict(list)
        for index, scene in enumerate(scenes):
            shapes[len(self.texts[index]), len(scene.records)].append(index)
        self.batches = [
            self._batch(indices[start : start + BATCH])
            for indices in shapes.values()
            for start in range(0, len(indices), BATCH)
        ]
        fields, words = len(self.fields), len(self.vocabulary)
        self.field_words = np.full((fields, words), 1 / words)
        self.category_words = np.full((len(self.categories), words), 1 / words)
        self.category_words[0] = 0
        self.gives_value = np.where(np.arange(fields) == NULL, 0, 0.5)
        self.first, self.moves, self.switch = np.ones(fields), np.ones((fields, fields)), 0.0

    def _batch(self, indices: list[int]) -> _Batch:
        scenes = [self.scenes[index] for index in indices]
        texts = [[word.text for word in self.texts[index]] for index in indices]
        width = 1 + max(len(record) for scene in scenes for record in scene.records)
        shape = (len(scenes), len(scenes[0].records), width)
        fields, categories = np.zeros(shape, int), np.zeros(shape, int)
        copies = np.zeros((len(scenes), len(texts[0]), *shape[1:]))
        for row, (scene, text) in enumerate(zip(scenes, texts, strict=True)):
            for number, record in enumerate(scene.records):
                for place, (field, value) in enumerate(record.items(), 1):
                    fields[row, number, place] = self.fields[field]
                    if self.kinds[field] is Kind.CATEGORY:
                        categories[row, number, place] = self.categories[field, value]
                    else:
                        copies[row, :, number, place] = _copies(text, value)
        words = np.array([[self.vocabulary[word] for word in text] for text in texts])
        present = (fields != NULL) | (np.arange(width) == 0)
        return _Batch(indices, words[:, :, None, None], present, fields, categories, copies)

    def _chain(self, batch: _Batch, switch: float) -> tuple[Chain, Array]:
        """Return a batch's probabilities, and the part of each word's that is as a value."""
        fields = batch.fields[:, None]
        value = batch.copies + self.category_words[batch.categories[:, None], batch.words]
        value *= self.gives_value[fields]
        words = value + (1 - self.gives_value[fields]) * self.field_words[fields, batch.words]
        first = _shares(self.first[batch.fields] * batch.present) / batch.fields.shape[1]
        moves = self.moves[batch.fields[..., None], batch.fields[:, :, None]]
        return Chain(first, _shares(moves * batch.present[:, :, None]), words, switch), value

    def improve(self, in_runs: bool) -> None:
        """Take one step of EM. Unless the words come `in_runs`, all moves stay equally likely."""
        general, specific = np.zeros_like(self.field_words), np.zeros_like(self.category_words)
        first, values = np.zeros_like(self.first), np.zeros_like(self.first)
        moves, switches = np.zeros_like(self.moves), 0.0
        for batch in self.batches:
            chain, value = self._chain(batch, self.switch)
            expected, fields = posterior(chain), batch.fields
            as_value = expected.states * value / chain.words
            np.add.at(general, (fields[:, None], batch.words), expected.states - as_value)
            np.add.at(specific, (batch.categories[:, None], batch.words), as_value)
            np.add.at(values, fields, as_value.sum(1))
            np.add.at(first, fields, expected.states[:, 0])
            np.add.at(moves, (fields[..., None], fields[:, :, None]), expected.moves)
            switches += expected.switches
        self.field_words = _shares(general + SMOOTHING)
        self.category_words[1:] = _shares(specific[1:] + SMOOTHING)
        self.gives_value = values / (values + general.sum(1) + 1)
        self.switch = switches / sum(map(len, self.texts))
        if in_runs:
            self.first, self.moves = first + 1, moves + 1

    def alignments(self, batch: _Batch) -> Iterator[tuple[int, Alignment]]:
        """Yield the index and the alignment of each scene in a batch."""
        wholes = posterior(self._chain(batch, 0)[0]).states[:, 0].sum(-1)
        states = posterior(self._chain(batch, self.switch)[0]).states
        for index, whole, state in zip(batch.indices, wholes, states, strict=True):
            about = int(whole.argmax())
            yield index, Alignment(about, float(whole[about]), self._segments(index, state))

    def _segments(self, index: int, states: Array) -> tuple[Segment, ...]:
        scene, segments = self.scenes[index], []
        records = states.sum(-1).argmax(-1)
        labels = [(int(r), int(each[r].argmax())) for each, r in zip(states, records, strict=True)]
        labelled = zip(labels, self.texts[index], strict=True)
        for (record, place), run in groupby(labelled, key=lambda each: each[0]):
            words = [word for _, word in run]
            field = [None, *scene.records[record]][place]
            segments.append(Segment(scene.text[words[0].start : words[-1].end], record, field))
        return tuple(segments)


def _copies(text: Sequence[str], value: Value) -> list[float]:
    """Return the probability of each word as the spelling of a string or a number."""
    if isinstance(value, str | bool):
        own = [word.text for word in tokens(str(value))]
        return [own.count(word) / max(len(own), 1) for word in text]
    scale = max(1, NEAR * abs(value))
    return [
        math.exp(-abs(float(word) - abs(value)) / scale) / 2 if word[:1].isdecimal() else 0
        for word in text
    ]


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(-1, keepdims=True)
    return shares
