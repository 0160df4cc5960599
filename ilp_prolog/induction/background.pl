:- module(background,
          [ add_facts/2,                % +Module, +Facts
            fact_goal/3,                % +Module, +Fact, -Goal
            inferred_types/4            % +Facts, +Examples, -Signatures, -Types
          ]).

/** <module> Background knowledge

It is background(Module, Signatures). Module holds ground facts, and Signatures
gives the types of their arguments, and those of compound terms:

  - relation(Name, Types)
  - functor(Name, Types)

A variable only ever fills arguments of one type. A type is any ground term. The
values of ordered(_) may be compared, and an argument of type `constant` is
never a variable.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).

%!  add_facts(+Module, +Facts:list) is det.

add_facts(Module, Facts) :-
    forall(( member(Fact, Facts),
             fact_goal(Module, Fact, Goal)
           ),
           assertz(Goal)).

%!  fact_goal(+Module, +Fact, -Goal) is det.
%
%   True when Goal looks Fact up. Facts are kept under other names, so that one
%   such as shell(ls) stays data.

fact_goal(Module, Fact, Module:Goal) :-
    compound_name_arguments(Fact, Name, Arguments),
    atom_concat('fact ', Name, Stored),
    compound_name_arguments(Goal, Stored, Arguments).

%!  inferred_types(+Facts:list, +Examples:list, -Signatures:list,
%!                 -Types:list) is det.
%
%   True when Signatures are those of Facts, and Types those of the arguments of
%   Examples. Arguments have one type if they hold much the same values.

inferred_types(Facts, Examples, Signatures, Types) :-
    findall(Place-Value,
            (   member(Fact, Facts),
                place_value(relation, Fact, Place, Value)
            ;   member(Example, Examples),
                place_value(example, Example, Place, Value)
            ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Domains),
    map_list_to_pairs(domain_size, Domains, Sized),
    sort(1, @>=, Sized, Largest),
    pairs_values(Largest, Ordered),
    foldl(classified, Ordered, [], Classes),
    maplist(place_type(Classes), Domains, Typed),
    group_pairs_by_key(Typed, Groups),
    maplist(signature, Groups, All),
    selectchk(example(_, Types), All, Signatures).

%   A compound counts as its functor, so that all lists are of one type.
place_value(Kind, Term, Place, Value) :-
    compound_name_arity(Term, Name, Arity),
    arg(Index, Term, Argument),
    (   compound(Argument)
    ->  (   Place = of(Kind, Name, Arity)-Index,
            compound_name_arity(Argument, Functor, Count),
            Value = Functor/Count
        ;   place_value(functor, Argument, Place, Value)
        )
    ;   Place = of(Kind, Name, Arity)-Index,
        Value = Argument
    ).

domain_size(_-Values, Size) :-
    length(Values, Size).

%   A class is class(Places, Values). A place joins those that it shares names
%   with, or else the one that has most of its numbers, and fewest others.
classified(Place-Values, Classes0, [class([Place|Places], All)|Others]) :-
    (   partition(shares_names(Values), Classes0, Joined, Others),
        Joined \== []
    ->  true
    ;   aggregate_all(max(Fit, Class),
                      has_numbers(Classes0, Values, Class, Fit),
                      max(_, Fittest))
    ->  selectchk(Fittest, Classes0, Others),
        Joined = [Fittest]
    ;   Joined-Others = []-Classes0
    ),
    maplist(arg(1), Joined, PlaceLists),
    append(PlaceLists, Places),
    maplist(arg(2), Joined, ValueSets),
    ord_union([Values|ValueSets], All).

%   One stray name in ten, such as `unknown`, does not make two types one.
shares_names(Values, class(_, Known)) :-
    ord_intersection(Values, Known, Shared),
    exclude(number, Shared, Names),
    length(Names, Count),
    length(Values, Size),
    Count*10 > Size.

%   Small numbers are among any identifiers, as sizes up to 10 are among parts
%   numbered up to 200. A sample of those would reach further.
has_numbers(Classes, Values, Class, Fit) :-
    member(Class, Classes),
    Class = class(_, Known),
    ord_intersection(Values, Known, Shared),
    length(Shared, Count),
    length(Values, Own),
    Count*2 >= Own,
    greatest_number(Shared, Reached),
    greatest_number(Known, Greatest),
    abs(Reached)*4 >= abs(Greatest),
    length(Known, Size),
    Fit is Count + 1/(Size + 1).

greatest_number(Values, Greatest) :-
    include(number, Values, Numbers),
    last(Numbers, Greatest).

place_type(Classes, (Owner-Index)-_, Owner-Type) :-
    nth1(Number, Classes, class(Places, Values)),
    memberchk(Owner-Index, Places),
    !,
    (   maplist(number, Values)
    ->  Type = ordered(Number)
    ;   Type = nominal(Number)
    ).

signature(of(Kind, Name, _)-Types, Signature) :-
    Signature =.. [Kind, Name, Types].
