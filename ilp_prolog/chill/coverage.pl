:- module(coverage,
          [ example_table/3,            % +Positives, +Negatives, -Table
            table_signs/3,              % +Table, -Positive, -Negative
            example_literals/3,         % +Table, +Index, -Literals
            slot_values/3,              % +Table, ?Slot, -Values
            is_head_literal/2,          % +Table, +Literal
            literal_bits/3,             % +Table, +Literal, -Bits
            covered/3,                  % +Table, +Literals, -Bits
            drawn/3                     % +Bits, +Seed, -Index
          ]).

/** <module> Which examples a clause covers

The examples of one operator are numbered, and a set of them is an integer with
a bit for each. What a literal covers is worked out once. What a clause covers
is then a few bitwise ands, however many examples there are.

During induction an invented predicate is written out: in(Slot, Values).
*/

:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(contexts).

:- set_prolog_flag(optimise, true).

%!  example_table(+Positives:list, +Negatives:list, -Table) is det.
%
%   True when Table numbers the contexts, the positive ones first.

example_table(Positives, Negatives, Table) :-
    append(Positives, Negatives, Contexts),
    Contexts = [First|_],
    functor(First, Kind, _),
    findall(Slot-Values, column(Kind, Contexts, Slot, Values), Columns),
    findall(is(Slot, Value)-Bits,
            ( member(Slot-Values, Columns),
              member(Value-Bits, Values)
            ),
            Pairs),
    list_to_assoc(Pairs, Literals),
    length(Positives, PositiveCount),
    length(Contexts, Count),
    Positive is (1 << PositiveCount) - 1,
    Negative is (1 << Count) - 1 - Positive,
    Examples =.. [examples|Contexts],
    Table = table(Kind, Examples, Columns, Literals, Positive, Negative).

column(Kind, Contexts, Slot, Values) :-
    slot(Kind, Slot, Argument, Sort),
    findall(Value-Index, filler(Sort, Argument, Contexts, Index, Value), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(value_bits, Groups, Values).

filler(Sort, Argument, Contexts, Index, Value) :-
    nth0(Index, Contexts, Context),
    arg(Argument, Context, Filler),
    (   Sort == many
    ->  member(Value, Filler)
    ;   Value = Filler
    ).

value_bits(Value-Indexes, Value-Bits) :-
    foldl(set_bit, Indexes, 0, Bits).

set_bit(Index, Bits0, Bits) :-
    Bits is Bits0 \/ (1 << Index).

%!  table_signs(+Table, -Positive:integer, -Negative:integer) is det.

table_signs(table(_, _, _, _, Positive, Negative), Positive, Negative).

%!  example_literals(+Table, +Index:integer, -Literals:list) is det.
%
%   True when Literals, an ordered set, are all that hold in an example.

example_literals(table(_, Examples, _, _, _, _), Index, Literals) :-
    Argument is Index + 1,
    arg(Argument, Examples, Context),
    findall(Literal, context_literal(Context, Literal), Found),
    sort(Found, Literals).

%!  slot_values(+Table, ?Slot, -Values:list) is nondet.
%
%   True when Slot holds one value, and Values has a Value-Bits for each.

slot_values(table(Kind, _, Columns, _, _, _), Slot, Values) :-
    slot(Kind, Slot, _, Sort),
    Sort \== many,
    memberchk(Slot-Values, Columns).

%!  is_head_literal(+Table, +Literal) is semidet.

is_head_literal(table(Kind, _, _, _, _, _), is(Slot, _)) :-
    once(slot(Kind, Slot, _, Sort)),
    Sort == head.

%!  literal_bits(+Table, +Literal, -Bits:integer) is det.

literal_bits(Table, Literal, Bits) :-
    bits(Literal, Table, Bits).

bits(is(Slot, Value), table(_, _, _, Literals, _, _), Bits) :-
    (   get_assoc(is(Slot, Value), Literals, Found)
    ->  Bits = Found
    ;   Bits = 0
    ).
bits(is_not(Slot, Value), Table, Bits) :-
    bits(is(Slot, Value), Table, Holding),
    Bits is \Holding.
bits(in(Slot, Values), Table, Bits) :-
    foldl(add_value(Table, Slot), Values, 0, Bits).

add_value(Table, Slot, Value, Bits0, Bits) :-
    bits(is(Slot, Value), Table, Holding),
    Bits is Bits0 \/ Holding.

%!  covered(+Table, +Literals:list, -Bits:integer) is det.
%
%   True when Bits are the examples in which all of Literals hold.

covered(Table, Literals, Bits) :-
    table_signs(Table, Positive, Negative),
    All is Positive \/ Negative,
    foldl(restrict(Table), Literals, All, Bits).

restrict(Table, Literal, Bits0, Bits) :-
    bits(Literal, Table, Holding),
    Bits is Bits0 /\ Holding.

%!  drawn(+Bits:integer, +Seed:integer, -Index:integer) is det.
%
%   True when Index is the member of the non-empty set Bits that Seed picks. The
%   library's generator is not used, as it differs between builds of Prolog.

drawn(Bits, Seed, Index) :-
    Scrambled is ((Seed + 1) * 2654435761 mod 4294967291) ** 2 mod 4294967291,
    From is Scrambled mod (msb(Bits) + 1),
    Index is From + lsb(Bits >> From).
