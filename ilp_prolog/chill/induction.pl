:- module(induction,
          [ control_clauses/4,          % +Positives, +Negatives, +Rounds,
                                        % -Results
            unit_clause/2               % +Context, -Literals
          ]).

/** <module> Control examples for the first-order learner, and its rules back

A context becomes the example step(Id, Value, Value, ...), of the slots that
have one value. The others are background relations, as in ahead(Id, Symbol). A
clause comes back as a list of the literals of clauses.pl, except that an
invented predicate is class(Name, Members).
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(modules)).
:- use_module(library(ordsets)).
:- use_module('../induction/learner').
:- use_module(contexts).

:- thread_local happened/1.

%!  control_clauses(+Positives:list, +Negatives:list, +Rounds:list,
%!                  -Results:list) is det.
%
%   True when Results has [Clauses, Events] for each round(Aim, View, Options).
%   The examples are ordered sets of contexts of one kind, and one that is in
%   both counts as positive. Aim is `for` to cover the positive ones, or
%   `against` to cover the others. View is `whole`, or half(Seed) to see only
%   about half of the slots. Options are those of induce/5.

control_clauses(Positives, Negatives, Rounds, Results) :-
    ord_subtract(Negatives, Positives, Contrary),
    append(Positives, Contrary, Contexts),
    Contexts = [First|_],
    functor(First, Kind, _),
    context_space(Kind, Contexts, Space),
    length(Positives, PositiveCount),
    length(Contexts, Count),
    Positive is (1 << PositiveCount) - 1,
    Negative is (1 << Count) - 1 - Positive,
    findall(Result,
            ( member(Round, Rounds),
              round(Round, Kind, Space, Positive-Negative, Result)
            ),
            Results).

context_space(Kind, Contexts, Space) :-
    findall(Example, example(Kind, Contexts, Example), Examples),
    findall(Fact, background_fact(Kind, Contexts, Fact), Repeating),
    sort(Repeating, Facts),
    findall(relation(Slot, [step, constant]),
            ( slot(Kind, Slot, _, many),
              Fact =.. [Slot, _, _],
              memberchk(Fact, Facts)
            ),
            Signatures),
    single_slots(Kind, Slots),
    in_temporary_module(Module,
                        add_facts(Module, Facts),
                        search_space(background(Module, Signatures),
                                     [step|Slots], Examples, Space)).

single_slots(Kind, Slots) :-
    findall(Slot, slot(Kind, Slot, _, one), Slots).

example(Kind, Contexts, Example) :-
    aggregate_all(count, slot(Kind, _, _, _), Arity),
    functor(Context, Kind, Arity),
    findall(Index, slot(Kind, _, Index, one), Indexes),
    maplist(argument(Context), Indexes, Values),
    Example =.. [step, Id|Values],
    nth0(Id, Contexts, Context).

argument(Term, Index, Argument) :-
    arg(Index, Term, Argument).

background_fact(Kind, Contexts, Fact) :-
    slot(Kind, Slot, Index, many),
    nth0(Id, Contexts, Context),
    arg(Index, Context, Values),
    member(Value, Values),
    Fact =.. [Slot, Id, Value].

round(round(Aim, View, Options), Kind, Whole, Signs, [Clauses, Events]) :-
    aimed(Aim, Signs, Wanted-Unwanted),
    findall(Each, hidden(View, Kind, Each), Hidden),
    space_without(Whole, Hidden, Space),
    single_slots(Kind, Slots),
    retractall(happened(_)),
    induce(Space, Wanted, Unwanted,
           [watch(note(Slots)), recursion(false)|Options], Program),
    convlist(rule_literals(Slots, Program), Program, Clauses),
    findall(Event, retract(happened(Event)), Events).

aimed(for, Signs, Signs).
aimed(against, Positive-Negative, Negative-Positive).

hidden(half(Seed), Kind, Hidden) :-
    single_slots(Kind, Slots),
    slot(Kind, Slot, Index, _),
    drawn(0b11, 100*Seed + Index, 0),
    (   nth1(Argument, [id|Slots], Slot)
    ->  Hidden = Argument
    ;   Hidden = Slot
    ).

note(Slots, Event0) :-
    Event0 =.. [Name, Subject|Figures],
    (   is_list(Subject)
    ->  last(Subject, Rule)
    ;   Rule = Subject
    ),
    rule_literals(Slots, [], Rule, Literals),
    Event =.. [Name, Literals|Figures],
    assertz(happened(Event)).

%   Fails for a rule of an invented predicate.
rule_literals(Slots, Program, Rule, Literals) :-
    copy_term(Rule, rule(Head, Body)),
    Head =.. [step, _|Arguments],
    foldl(head_literal, Slots, Arguments, Found, Later),
    maplist(body_literal(Program), Body, Later),
    sort(Found, Literals).

%   An argument that is still a variable is bound to slot(Slot).
head_literal(Slot, Argument, Literals, Tail) :-
    (   var(Argument)
    ->  Argument = slot(Slot),
        Literals = Tail
    ;   Literals = [is(Slot, Argument)|Tail]
    ).

body_literal(Program, Goal, Literal) :-
    goal_literal(Goal, Program, Literal).

goal_literal(fact(Fact), _, is(Slot, Value)) :-
    Fact =.. [Slot, _, Value].
goal_literal(slot(Slot) = Value, _, is(Slot, Value)).
goal_literal(not([Goal]), Program, is_not(Slot, Value)) :-
    goal_literal(Goal, Program, is(Slot, Value)).
goal_literal(among([slot(Slot)], _, Tuples, _), _, in(Slot, Class)) :-
    append(Tuples, Members),
    Class = class('', Members).
goal_literal(defined(Atom), Program, in(Slot, class(Name, Members))) :-
    Atom =.. [Name, slot(Slot)],
    Fact =.. [Name, Member],
    findall(Member, member(rule(Fact, []), Program), Members).

%!  unit_clause(+Context, -Literals:list) is det.
%
%   True when Literals are all that hold in Context.

unit_clause(Context, Literals) :-
    findall(Literal, context_literal(Context, Literal), Found),
    sort(Found, Literals).
