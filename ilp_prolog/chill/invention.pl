:- module(invention,
          [ invented/5                  % +Table, +Seed, +Positive, +Negative,
                                        % -Literal
          ]).

/** <module> Predicate invention

Where no one literal separates a clause's positive examples from its negative
ones, a slot may still do so by the values that it takes. Those seen only in the
positive examples define a new predicate: in effect a class of words or symbols.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(pairs)).
:- use_module(coverage).

:- set_prolog_flag(optimise, true).

%   A class with a member for every example or two would only list them.
least_examples_per_member(3).

%!  invented(+Table, +Seed:integer, +Positive:integer, +Negative:integer,
%!           -Literal) is semidet.
%
%   True when Literal, an in(Slot, Values), holds in example Seed, in none of
%   Negative, and in more of Positive, less its own size, than any other does.

invented(Table, Seed, Positive, Negative, Literal) :-
    aggregate_all(max(Saving, Each),
                  class(Table, Seed, Positive, Negative, Each, Saving),
                  max(_, Literal)).

class(Table, Seed, Positive, Negative, in(Slot, Values), Saving) :-
    slot_values(Table, Slot, Column),
    include(only_positive(Positive, Negative), Column, Members),
    pairs_keys_values(Members, Values, Sets),
    Values = [_, _|_],
    foldl(union_of, Sets, 0, Bits),
    getbit(Bits, Seed) =:= 1,
    length(Values, Size),
    least_examples_per_member(Least),
    Saving is popcount(Bits /\ Positive) - Least*Size,
    Saving >= 0.

only_positive(Positive, Negative, _-Bits) :-
    Bits /\ Positive =\= 0,
    Bits /\ Negative =:= 0.

union_of(Set, Bits0, Bits) :-
    Bits is Bits0 \/ Set.
