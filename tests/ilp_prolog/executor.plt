:- use_module(library(plunit)).
:- use_module('../../ilp_prolog/executor').

% Entities 0 and 1 are owners; 2, 3 and 4 are things.
:- create(toy, 5, _).
:- store(toy, owner, 2, [[2, 0], [3, 0]], _).
:- store(toy, price, 2, [[2, 5], [3, 7], [3, 1], [4, 7.0]], _).

answer(Query, Answer) :-
    answers(toy, [Query], 10 000, numbers([Answer])).

:- begin_tests(executor).

test(join_either_way, [Things, Owners] == [[2, 3], [0]]) :-
    answer(entities(join(owner, backward, range(0, 1))), Things),
    answer(entities(join(owner, forward, range(2, 4))), Owners).

test(negation, Set == [4]) :-
    answer(entities(and([not(join(owner, backward, and([]))), range(2, 4)])),
           Set).

test(integers_tie_with_floats, Set == [3, 4]) :-
    answer(entities(best(ranking(attribute(price), @>=, 1), range(2, 4))), Set).

test(any_value_may_compare, Set == [3]) :-
    answer(entities(having(range(2, 4), attribute(price), less, literal(2))),
           Set).

test(an_empty_group_counts_zero, Rows == [[0, 2], [1, 0]]) :-
    Count = grouped(range(0, 1), count, [join(owner, backward)]),
    Table = table([slot(2, 1, Count)], none, [slot(1), slot(2)], sorted([])),
    answer(rows(Table, range(0, 1)), Rows).

test(only_the_costly_query_is_given_up, Answers == [null, [2]]) :-
    answers(toy, [entities(range(0, 100 000)), entities(range(2, 2))], 10 000,
            numbers(Answers)).

test(the_cache_is_bounded, true(Entries < 6000)) :-
    forall(between(1, 12 000, Limit),
           answer(entities(having(range(2, 4), attribute(price), less,
                                  literal(Limit))),
                  _)),
    aggregate_all(count, toy:cached(_, _), Entries).

test(a_meaning_is_never_called, fail) :-
    answer(entities(halt), _).

:- end_tests(executor).
