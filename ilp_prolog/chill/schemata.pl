:- module(schemata,
          [ schema_key/2,               % +Context, -Key
            key_literals/3              % ?Key, ?Kind, ?Literals
          ]).

/** <module> The short rules

A schema names a few slots. Filling them from a step gives a rule so short that
no search is needed to find it: the step's generalisation to those slots. Such a
rule is known by a *key*, key(Schema, Values...), so that all of a step's short
rules are found with one look-up for each schema. The `induced` schemata are for
reductions by the links of an induced inventory.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(clauses).

:- dynamic schema_key/2, key_literals/3.

schema(introduce, [symbol]).
schema(introduce, [source]).
schema(introduce, [role, source]).
schema(introduce, [symbol, word]).
schema(introduce, [symbol, class]).
schema(introduce, [symbol, previous]).
schema(introduce, [symbol, next]).
schema(introduce, [symbol, upcoming]).
schema(introduce, [symbol, top]).
schema(introduce, [symbol, top, top_status]).
schema(introduce, [symbol, word, top]).
schema(introduce, [symbol, first_word]).
schema(introduce, [role, top_role, top_status]).
schema(introduce, [symbol, ahead]).
schema(reduce, [direction]).
schema(reduce, [link_kind]).
schema(reduce, [link, parent]).
schema(reduce, [link, parent, child]).
schema(reduce, [direction, parent, child]).
schema(reduce, [link_kind, direction, parent_role, child_role]).
schema(reduce, [link_kind, direction, child_role, gap]).
schema(reduce, [link, child_word]).
schema(reduce, [link, parent_word]).
schema(reduce, [link, between]).
schema(reduce, [link, skipped]).
schema(reduce, [link, parent_type, child_type]).
schema(reduce, [link_kind, direction, between]).
schema(reduce, [link_kind, child_role, between]).
schema(reduce, [direction, parent, between]).
schema(reduce, [link_kind, parent_role, sibling, child_role]).
schema(reduce, [link_kind, parent_role, child_role, grandchild_link]).
schema(reduce, [parent, child, grandchild]).
schema(reduce, [direction, parent, below]).
schema(reduce, [direction, parent_role, upcoming]).
schema(reduce, [direction, child_role, upcoming]).
schema(reduce, [direction, skipped]).
schema(accept, [root]).
schema(accept, [role, child]).
schema(accept, [type, first_word]).
schema(accept, [type, second_word]).
schema(accept, [role, lead]).
schema(induced, [link_grade]).
schema(induced, [slot_grade, sibling]).
schema(induced, [slot_grade]).
schema(induced, [slot, direction, gap]).
schema(induced, [slot, child]).
schema(induced, [slot, between]).
schema(induced, [slot, parent_word]).
schema(induced, [link_kind, child_text]).
schema(induced, [link_kind, before_child]).
schema(induced, [link_kind, parent, child_text]).
schema(induced, [link_kind, next]).
schema(induced, [link_kind, sibling_link]).

%!  schema_key(+Context, -Key) is nondet.
%
%   True when the short rule with Key holds in Context.

%!  key_literals(?Key, ?Kind, ?Literals:list) is nondet.
%
%   True when the short rule with Key controls operators of Kind by Literals.

compile_schema(Number, induced, Slots) :-
    !,
    compile_schema(Number, reduce, Slots, [is_not(slot, '')]).
compile_schema(Number, Kind, Slots) :-
    compile_schema(Number, Kind, Slots, []).

compile_schema(Number, Kind, Slots, Conditions) :-
    maplist(slot_literal, Slots, Values, Literals),
    Key =.. [key, Number|Values],
    append(Conditions, Literals, All),
    literals_clause(Kind, All, _, Context, Body),
    assertz((schema_key(Context, Key) :- Body)),
    assertz(key_literals(Key, Kind, Literals)).

slot_literal(Slot, Value, is(Slot, Value)).

:- findall(Kind-Slots, schema(Kind, Slots), Schemata),
   forall(nth1(Number, Schemata, Kind-Slots),
          compile_schema(Number, Kind, Slots)).
