:- module(control,
          [ clear_rules/1,              % +Model
            add_class/3,                % +Model, +Class, +Members
            add_rule/2,                 % +Model, +Rule
            rule_key/3,                 % +Model, +Context, -Key
            fired/4,                    % +Model, +Context, -Key, -Weight
            key_rule/3,                 % +Model, +Key, -Rule
            context_score/3             % +Model, +Context, -Score
          ]).

/** <module> The control rules of a model

A rule is rule(Kind, Literals, Weight). A short one is kept only as its key
(see schemata.pl). Any other becomes a clause of Model:guard/3, indexed on the
symbol or the link of its operator, and its key is induced(Number). One trie
maps the keys to their weights, which are integers.
*/

:- use_module(library(lists)).
:- use_module(clauses).
:- use_module(schemata).

:- set_prolog_flag(optimise, true).

%!  clear_rules(+Model) is det.

clear_rules(Model) :-
    retractall(Model:guard(_, _, _)),
    retractall(Model:induced(_, _, _)),
    retractall(Model:class_member(_, _)),
    retractall(Model:weights(_)),
    trie_new(Weights),
    assertz(Model:weights(Weights)).

%!  add_class(+Model, +Class, +Members:list) is det.
%
%   Defines an invented predicate.

add_class(Model, Class, Members) :-
    forall(member(Member, Members),
           assertz(Model:class_member(Member, Class))).

%!  add_rule(+Model, +Rule) is semidet.
%
%   Adds Rule, or its weight to that of an equal rule. Fails if a literal names
%   no slot, or two contradict each other.

add_rule(Model, rule(Kind, Literals, Weight)) :-
    once(literals_key(Model, Kind, Literals, Key)),
    Model:weights(Weights),
    (   trie_lookup(Weights, Key, Old)
    ->  New is Old + Weight
    ;   New = Weight
    ),
    trie_update(Weights, Key, New).

literals_key(_, Kind, Literals, Key) :-
    key_literals(Key, Kind, Literals).
literals_key(Model, Kind, Literals, induced(Number)) :-
    Model:induced(Number, Kind, Literals).
literals_key(Model, Kind, Literals, induced(Number)) :-
    literals_clause(Kind, Literals, Model, Context, Body),
    predicate_property(Model:induced(_, _, _), number_of_clauses(Number)),
    arg(1, Context, Index),
    assertz(Model:(guard(Index, Context, Number) :- Body)),
    assertz(Model:induced(Number, Kind, Literals)).

%!  rule_key(+Model, +Context, -Key) is nondet.
%
%   True when the rule with Key holds in Context. It is an induced rule of
%   Model, or any short rule, whether or not Model has it yet.

rule_key(_, Context, Key) :-
    schema_key(Context, Key).
rule_key(Model, Context, induced(Number)) :-
    compound(Context),
    arg(1, Context, Index),
    Model:guard(Index, Context, Number).

%!  fired(+Model, +Context, -Key, -Weight:integer) is nondet.
%
%   True when Model has a rule with Key and Weight that holds in Context.

fired(Model, Context, Key, Weight) :-
    Model:weights(Weights),
    rule_key(Model, Context, Key),
    trie_lookup(Weights, Key, Weight).

%!  key_rule(+Model, +Key, -Rule) is semidet.

key_rule(Model, Key, rule(Kind, Literals, Weight)) :-
    Model:weights(Weights),
    trie_lookup(Weights, Key, Weight),
    (   Key = induced(Number)
    ->  Model:induced(Number, Kind, Literals)
    ;   once(key_literals(Key, Kind, Literals))
    ).

%!  context_score(+Model, +Context, -Score:integer) is det.
%
%   True when Score is the total weight of the rules that hold in Context.

context_score(_, skip, 0) :-
    !.
context_score(Model, Context, Score) :-
    findall(Weight, fired(Model, Context, _, Weight), Weights),
    total(Weights, 0, Score).

total([], Total, Total).
total([Weight|Weights], Total0, Total) :-
    Total1 is Total0 + Weight,
    total(Weights, Total1, Total).
