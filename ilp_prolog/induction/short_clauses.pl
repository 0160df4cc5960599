:- module(short_clauses,
          [ short_clauses/3             % +Task, +Seeds, -Clauses
          ]).

/** <module> All the short clauses that cover no negative example

FOIL's gain is blind to literals that only help together, as "the button is a"
and "the light was off" do. Clauses of a few literals can be found without it.
Some literal must keep out each negative example, so it is enough to take the
one that is nearest to a positive seed, and try each literal that parts the two.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module(bit_sets).
:- use_module(conditions).
:- use_module(tasks).

:- set_prolog_flag(optimise, true).

most_literals(3).
%   These bound the time where examples or literals are many.
most_seeds(80).
inferences_per_seed(40_000).

%!  short_clauses(+Task, +Seeds:integer, -Clauses:list) is det.
%
%   True when Clauses each cover one of the examples Seeds, another positive one
%   and no negative one. Each is the shortest that covers those examples.

short_clauses(Task, Seeds, Clauses) :-
    task_space(Task, Space),
    space_simple(Space, Simple),
    include(is_one_literal, Simple, Literals),
    most_seeds(Most),
    findall(Covered-Clause,
            ( limit(Most, bit_member(Seed, Seeds)),
              seed_clause(Task, Literals, Seed, Covered, Clause)
            ),
            Found),
    map_list_to_pairs(clause_size, Found, Sized),
    keysort(Sized, Shortest),
    pairs_values(Shortest, Ordered),
    sort(1, @<, Ordered, Distinct),
    pairs_values(Distinct, Clauses).

is_one_literal(Condition) :-
    condition_size(Condition, Size),
    Size =:= 1.

clause_size(_-clause(_, Size, _), Size).

seed_clause(Task, Literals, Seed, Covered, Clause) :-
    maplist(true_of(Seed), Literals, True),
    task_positive(Task, Positive),
    task_negative(Task, Negative),
    most_literals(Room),
    inferences_per_seed(Allowed),
    statistics(inferences, Now),
    Deadline is Now + Allowed,
    body(Room, Deadline, True, Positive, Negative, Covered, Body),
    body_clause(Body, Clause).

true_of(Seed, Literal, True) :-
    condition_bits(Literal, Bits),
    (   getbit(Bits, Seed) =:= 1
    ->  True = Literal
    ;   negated(Literal, True)
    ).

body(_, _, _, Positive, 0, Positive, []) :-
    !.
body(Room, Deadline, Literals, Positive0, Negative0, Covered, [Literal|Body]) :-
    Room > 0,
    statistics(inferences, Now),
    Now < Deadline,
    near_miss(Literals, Negative0, Parting, Others),
    append(_, [Literal|Untried], Parting),
    condition_bits(Literal, Bits),
    Positive is Positive0 /\ Bits,
    popcount(Positive) > 1,
    Negative is Negative0 /\ Bits,
    Left is Room - 1,
    once(( Left > 0 ; Negative =:= 0 )),
    append(Untried, Others, Remaining),
    body(Left, Deadline, Remaining, Positive, Negative, Covered, Body).

%   Parting are the literals that fail for a negative example which passes as
%   many as it can, and Others those that it passes.
near_miss([], _, [], []).
near_miss([Literal|Literals], Negative0, Parting, Others) :-
    Literal = condition(Bits, _, _, _, _),
    Negative is Negative0 /\ Bits,
    (   Negative =:= 0
    ->  Parting = [Literal|Parting1],
        near_miss(Literals, Negative0, Parting1, Others)
    ;   Others = [Literal|Others1],
        near_miss(Literals, Negative, Parting, Others1)
    ).
