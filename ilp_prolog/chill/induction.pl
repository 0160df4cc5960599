:- module(induction,
          [ induce_definition//4        % +Positives, +Negatives, +Seed,
                                        % -Clauses
          ]).

/** <module> Inducing the definition of one operator by compaction

The definition starts as the positive examples, each a unit clause. Every round
generalises a few pairs of them, keeps the clause that makes the definition
smallest, and drops the clauses that it makes needless (Reduce_Definition).

A definition is definition(Units, Clauses). Units is the set of the examples
that still stand for themselves, and each clause is Literals-Covered.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(coverage).
:- use_module(generalisation).

:- set_prolog_flag(optimise, true).

%   More pairs find a slightly better clause, in proportionally more time.
pairs_per_round(4).
%   A unit clause spells out a whole context, which has about this many slots.
unit_size(20).

%!  induce_definition(+Positives:list, +Negatives:list, +Seed:integer,
%!                    -Clauses:list)// is det.
%
%   True when Clauses, each a list of literals, cover all of Positives and as
%   few of Negatives as they can. Both are ordered sets of contexts, and one
%   that is in both counts as positive. Describes the list of events.

induce_definition(Positives, Negatives, Seed, Clauses) -->
    { ord_subtract(Negatives, Positives, Contrary),
      example_table(Positives, Contrary, Table),
      table_signs(Table, Units, _)
    },
    compacted(definition(Units, []), Table, Seed, Covering),
    { pairs_keys(Covering, Newest),
      reverse(Newest, Clauses)
    }.

compacted(definition(0, Clauses), _, _, Clauses) -->
    !.
compacted(Definition0, Table, Seed, Clauses) -->
    { pairs_per_round(Count),
      Next is Seed + Count,
      Last is Next - 1,
      numlist(Seed, Last, Seeds)
    },
    foldl(attempt(Table, Definition0), Seeds, Attempts),
    { keysort(Attempts, [Size-Definition|_]),
      Definition = definition(Units, [Clause-_|_]),
      size(Definition0, Before),
      Left is popcount(Units)
    },
    [compaction(Clause, Before, Size, Left)],
    compacted(Definition, Table, Next, Clauses).

attempt(Table, Definition0, Seed, Size-Definition) -->
    { Definition0 = definition(Units, _),
      table_signs(Table, Positive, _),
      drawn(Units, 2*Seed, One),
      drawn(Positive, 2*Seed + 1, Other)
    },
    find_generalisation(Table, Units, One, Other, Clause),
    { covered(Table, Clause, Bits),
      Covered is Bits /\ Positive,
      reduced(Definition0, Clause-Covered, Definition),
      size(Definition, Size)
    }.

reduced(definition(Units0, Clauses0), New, definition(Units, [New|Clauses])) :-
    New = _-Covered,
    Units is Units0 /\ \Covered,
    exclude(subsumed(Covered), Clauses0, Clauses).

subsumed(Covered, _-Own) :-
    Own /\ \Covered =:= 0.

size(definition(Units, Clauses), Size) :-
    unit_size(UnitSize),
    Start is UnitSize * popcount(Units),
    foldl(add_clause_size, Clauses, Start, Size).

add_clause_size(Literals-_, Size0, Size) :-
    foldl(add_literal_size, Literals, Size0, Size1),
    Size is Size1 + 1.

add_literal_size(Literal, Size0, Size) :-
    (   Literal = in(_, Values)
    ->  length(Values, Own)
    ;   Own = 1
    ),
    Size is Size0 + Own.
