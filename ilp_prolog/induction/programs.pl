:- module(programs,
          [ clause_rule/3,              % +Space, +Clause, -Rule
            proved/3,                   % +Module, +Program, +Atom
            proved_by/4,                % +Module, +Program, +Rule, +Atom
            program_bits/3,             % +Space, +Program, -Bits
            rule_term/2                 % +Rule, -Term
          ]).

/** <module> From conditions to a logic program

A *program* is a list of rule(Head, Body), with true variables. A body is a list
of goals from a closed set, so that to run one calls nothing else:

  | fact(Atom)                    | A background relation                   |
  | defined(Atom)                 | An invented predicate                   |
  | among(Values, _, Tuples, _)   | One that is still to be induced         |
  | recursive(Atom)               | At most one, and the last of its body   |
  | X = Y, X @< Y, X @>= Y        |                                         |
  | not(Goals)                    |                                         |
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(nb_set)).
:- use_module(library(pairs)).
:- use_module(library(prolog_code)).
:- use_module(background).
:- use_module(bindings).
:- use_module(bit_sets).
:- use_module(conditions).

%!  clause_rule(+Space, +Clause, -Rule) is det.
%
%   True when Rule is Clause with true variables, and its equations solved.

clause_rule(Space, clause(_, _, Conditions), rule(Head, Body)) :-
    space_examples(Space, Examples),
    arg(1, Examples, Example),
    compound_name_arity(Example, Name, Arity),
    compound_name_arity(Head, Name, Arity),
    compound_name_arguments(Head, Name, Arguments),
    space_tables(Space, Tables),
    arg(1, Tables, First),
    table_columns(First, Columns),
    same_length(Columns, Shared),
    append(Arguments, _, Shared),
    maplist(condition_goals(Space, Name, Shared), Conditions, Signed),
    foldl(add_affirmed, Signed, Repeating, []),
    list_to_set(Repeating, Affirmed),
    convlist(denial(Head, Affirmed), Signed, Denials),
    exclude(solved([]), Affirmed, Unsolved),
    append(Unsolved, Denials, Goals),
    list_to_set(Goals, Distinct),
    map_list_to_pairs(turn(Head), Distinct, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Body).

%   Variables beyond the shared ones are the condition's own.
condition_goals(Space, Name, Shared, Condition, Sign-Goals) :-
    condition_literals(Space, Condition, Sign, Literals),
    append(Shared, _, Variables),
    maplist(literal_as_goal(Name, Variables), Literals, Goals).

add_affirmed(some-Goals, All, Tail) :-
    append(Goals, Tail, All).
add_affirmed(none-_, Tail, Tail).

%   The variables that only a denial binds are renamed apart.
denial(Head, Affirmed, none-Goals0, not(Goals)) :-
    exclude(is_in(Affirmed), Goals0, Own),
    term_variables(Head-Affirmed, Bound),
    copy_term(Bound-Own, Bound-Renamed),
    exclude(solved(Bound), Renamed, Goals).

is_in(Terms, Term) :-
    member(Each, Terms),
    Each == Term,
    !.

%   Solves an equation, unless that would bind one of the variables in Bound.
solved(Bound, X = Y) :-
    \+ \+ ( copy_term(Bound, Before),
            X = Y,
            Before =@= Bound
          ),
    X = Y.

%   Goals that test the head's variables wait for all that could bind them, so
%   that the program can also list its answers.
turn(Head, Goal, Turn) :-
    (   Goal = recursive(_)
    ->  Turn = 2
    ;   Goal \= fact(_),
        term_variables(Goal, Variables),
        term_variables(Head, Arguments),
        member(Variable, Variables),
        is_in(Arguments, Variable)
    ->  Turn = 1
    ;   Turn = 0
    ).

literal_as_goal(Name, Variables, Literal, Goal) :-
    as_goal(Literal, Name, Variables, Goal).

as_goal(fact(Name, Arguments), _, Variables, fact(Atom)) :-
    term(Variables, Name, Arguments, Atom).
as_goal(parts(X, Name, Arguments), _, Variables, Whole = Term) :-
    value(Variables, X, Whole),
    term(Variables, Name, Arguments, Term).
as_goal(equal(X, Constant), _, Variables, Value = Constant) :-
    value(Variables, X, Value).
as_goal(same(X, Y), _, Variables, One = Other) :-
    maplist(value(Variables), [X, Y], [One, Other]).
as_goal(less(X, Y), _, Variables, One @< Other) :-
    maplist(value(Variables), [X, Y], [One, Other]).
as_goal(below(X, Constant), _, Variables, Value @< Constant) :-
    value(Variables, X, Value).
as_goal(at_least(X, Constant), _, Variables, Value @>= Constant) :-
    value(Variables, X, Value).
as_goal(not(Literal), Name, Variables, not([Goal])) :-
    as_goal(Literal, Name, Variables, Goal).
as_goal(among(Xs, Types, Tuples, Others), _, Variables,
        among(Values, Types, Tuples, Others)) :-
    maplist(value(Variables), Xs, Values).
as_goal(recursive(Xs), Name, Variables, recursive(Atom)) :-
    term(Variables, Name, Xs, Atom).

term(Variables, Name, Arguments, Term) :-
    maplist(value(Variables), Arguments, Values),
    compound_name_arguments(Term, Name, Values).

value(Variables, Argument, Value) :-
    (   ( integer(Argument) -> X = Argument ; Argument = new(X) )
    ->  nth1(X, Variables, Value)
    ;   ignore(Argument = constant(Value))
    ).

%!  proved(+Module, +Program:list, +Atom) is semidet.
%
%   True when the ground Atom follows from Program and the facts in Module. A
%   recursive call is the last of its body, so one that comes up again has
%   failed or is still being tried, and is given up.

proved(Module, Program, Atom) :-
    empty_nb_set(Tried),
    once(solve(defined(Atom), Module, Program, Tried)).

%!  proved_by(+Module, +Program:list, +Rule, +Atom) is semidet.
%
%   True when Atom has a proof that begins with Rule.

proved_by(Module, Program, Rule, Atom) :-
    empty_nb_set(Tried),
    add_nb_set(Atom, Tried),
    once(resolve(Rule, Atom, Module, Program, Tried)).

resolve(Rule, Atom, Module, Program, Tried) :-
    \+ Rule \= rule(Atom, _),
    copy_term(Rule, rule(Atom, Body)),
    solve_all(Body, Module, Program, Tried).

solve(fact(Atom), Module, _, _) :-
    fact_goal(Module, Atom, Goal),
    call(Goal).
solve(defined(Atom), Module, Program, Tried) :-
    member(Rule, Program),
    resolve(Rule, Atom, Module, Program, Tried).
solve(recursive(Atom), Module, Program, Tried) :-
    add_nb_set(Atom, Tried, true),
    solve(defined(Atom), Module, Program, Tried).
solve(among(Values, _, Tuples, _), _, _, _) :-
    memberchk(Values, Tuples).
solve(not(Goals), Module, Program, Tried) :-
    \+ solve_all(Goals, Module, Program, Tried).
solve(X = X, _, _, _).
solve(X @< Y, _, _, _) :-
    X @< Y.
solve(X @>= Y, _, _, _) :-
    X @>= Y.

solve_all([], _, _, _).
solve_all([Goal|Goals], Module, Program, Tried) :-
    solve(Goal, Module, Program, Tried),
    solve_all(Goals, Module, Program, Tried).

%!  program_bits(+Space, +Program:list, -Bits:integer) is det.
%
%   True when Bits are the examples of Space that Program proves.

program_bits(Space, Program, Bits) :-
    space_background(Space, background(Module, _)),
    space_examples(Space, Examples),
    findall(Position,
            ( arg(Nth, Examples, Example),
              proved(Module, Program, Example),
              Position is Nth - 1
            ),
            Positions),
    positions_bits(Positions, Bits).

%!  rule_term(+Rule, -Term) is det.
%
%   True when Term is Rule as a clause of Prolog.

rule_term(rule(Head, []), Head) :-
    !.
rule_term(rule(Head, Goals), (Head :- Body)) :-
    conjunction(Goals, Body).

conjunction(Goals, Body) :-
    maplist(goal_term, Goals, Terms),
    comma_list(Body, Terms).

goal_term(fact(Atom), Atom).
goal_term(defined(Atom), Atom).
goal_term(recursive(Atom), Atom).
goal_term(among(Values, _, Tuples, _), memberchk(Values, Tuples)).
goal_term(X = Y, X = Y).
goal_term(X @< Y, Term) :-
    (   number(Y)
    ->  Term = (X < Y)
    ;   Term = (X @< Y)
    ).
goal_term(X @>= Y, Term) :-
    (   number(Y)
    ->  Term = (X >= Y)
    ;   Term = (X @>= Y)
    ).
goal_term(not(Goals), Term) :-
    (   Goals = [X = Y]
    ->  Term = (X \= Y)
    ;   conjunction(Goals, Body),
        Term = (\+ Body)
    ).
