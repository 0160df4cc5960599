"""Where the columns of an answer come from, and so what they are called."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grammars.queries import english
from grammars.queries.meaning import Flag, Label, Literal, Measure, Qualifier, Via
from grammars.queries.signature import Signature, Types
from ilp_tables.description.parts import Cells, Description
from ilp_tables.table import ROW_NUMBER

Source = tuple[str, str]
"""The names of a table and of one of its columns."""


@dataclass(frozen=True)
class Columns:
    """Describes the columns of a table over entities of some `types`."""

    description: Description
    signature: Signature
    types: Types

    def headers(self, columns: Sequence[Measure]) -> list[str]:
        """Return a different name for each column: the stored header, wherever it is clear."""
        seen, names = Counter[str](), []
        for name in map(self._header, columns):
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return names

    def source(self, column: Measure) -> Source | None:
        """Return the stored column that a measure shows, if it shows just one."""
        own = [self.description.types[each].rows[0] for each in self.types]
        match column:
            case str():
                return self._of_cells(self.description.attributes[column].rows)
            case Flag(name):
                return self._of_cells(self.description.properties[name].rows)
            case Label():
                return _only((each.table, each.name) for each in own)
            case Qualifier():
                keys = ((each.table, each.qualifiers[:1] or each.key_columns) for each in own)
                return _only((table, name) for table, key in keys for name in key)
            case Via(name, _, _) if self._is_category(column):
                pairs = (
                    p for p in self.description.relations[name].rows if p.subject in self.types
                )
                return _only((p.table, key) for p in pairs for key in p.object_key or ())
            case Via(name, forward, inner):
                reached = self.signature.relations[name].image(self.types, forward)
                return replace(self, types=reached).source(inner)
        return None

    def _header(self, column: Measure) -> str:
        source = self.source(column)
        if (
            source
            and source[1] not in ("", ROW_NUMBER)
            and (not isinstance(column, Via) or self._is_category(column))
        ):
            return source[1]
        if isinstance(column, Literal):
            return "value"
        return english.heading(column, self.types, self.signature)

    def _is_category(self, via: Via) -> bool:
        """Return whether a path leads only to the text in one of the entity's own cells."""
        reached = self.signature.relations[via.relation].image(self.types, via.forward)
        return (
            via.forward and via.measure == Label() and reached.issubset(self.signature.categories)
        )

    def _of_cells(self, sources: Iterable[Cells]) -> Source | None:
        return _only((each.table, each.column) for each in sources if each.subject in self.types)


def _only(sources: Iterable[Source]) -> Source | None:
    different = set(sources)
    return different.pop() if len(different) == 1 else None
