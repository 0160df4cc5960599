:- use_module(library(plunit)).
:- use_module('../../../ilp_prolog/chill/clauses').
:- use_module('../../../ilp_prolog/chill/contexts').
:- use_module('../../../ilp_prolog/chill/coverage').
:- use_module('../../../ilp_prolog/chill/generalisation').
:- use_module('../../../ilp_prolog/chill/induction').

%   A context of introduce/_ in which only the given slots are filled.
example(Fillers, Context) :-
    findall(Value,
            ( slot(introduce, Slot, _, Sort),
              filler(Fillers, Slot, Sort, Value)
            ),
            Values),
    Context =.. [introduce|Values].

filler(Fillers, Slot, _, Value) :-
    memberchk(Slot=Value, Fillers),
    !.
filler(_, _, many, []) :-
    !.
filler(_, _, _, blank).

%   Every way to fill the slots from the given values.
examples(Choices, Contexts) :-
    findall(Context,
            ( maplist([Slot=Values, Slot=Value]>>member(Value, Values),
                      Choices, Fillers),
              example(Fillers, Context)
            ),
            Found),
    sort(Found, Contexts).

definition(Positive, Negative, Clauses, Events) :-
    examples(Positive, Positives),
    examples(Negative, Negatives),
    phrase(induce_definition(Positives, Negatives, 0, Clauses), Events).

:- begin_tests(generalisation).

test(lgg_keeps_what_is_shared, General == [is(top, book)]) :-
    lgg([is(top, book), is(word, by)], [is(top, book), is(word, of)], General).

test(gain_is_in_bits, true(abs(Gain - 4) < 1.0e-9)) :-
    foil_gain(4, 4, 4, 0, Gain).

test(no_gain_without_positives, Gain =:= 0) :-
    foil_gain(4, 4, 0, 1, Gain).

:- end_tests(generalisation).

:- begin_tests(induction).

test(nothing_to_exclude, Clauses == [[]]) :-
    definition([word=[a, b, c]], [word=[]], Clauses, _).

test(lgg_suffices, Clauses == [[is(top, book)]]) :-
    definition([top=[book], word=[a, b, c]], [top=[author], word=[a, b, c]],
               Clauses, _).

test(foil_adds_background, Clauses == [[is(ahead, count)]]) :-
    definition([ahead=[[count], [count, max]], word=[a, b]],
               [ahead=[[max], []], word=[a, b]],
               Clauses, Events),
    memberchk(event(foil(is(ahead, count), _), _, 0), Events).

test(foil_denies, Clauses == [[is_not(next, of)]]) :-
    definition([next=[a, b, c, d]], [next=[of]], Clauses, _).

test(a_class_is_invented, Clauses == [[in(next, [a, b, c])]]) :-
    Others = [previous=[p, q, r, s]],
    definition([next=[a, b, c]|Others], [next=[t, u, v, w, x, y, z]|Others],
               Clauses, _).

test(a_contradiction_counts_as_positive, Clauses == [[]]) :-
    definition([word=[a]], [word=[a]], Clauses, _).

test(compaction_ends_with_no_unit_clause) :-
    definition([word=[a, b], top=[c, d]], [word=[a, e], top=[f, g]], _, Events),
    last(Events, compaction(_, Before, After, 0)),
    After < Before.

:- end_tests(induction).

:- begin_tests(coverage).

test(bits_agree_with_the_clause,
     [ forall(member(Literals, [ [], [is(word, a)], [is_not(word, a)],
                                 [is(ahead, x), is_not(ahead, y)],
                                 [is(word, b), is(ahead, y)], [is(word, z)]
                               ])),
       ByBits == ByClause
     ]) :-
    examples([word=[a, b], ahead=[[], [x], [x, y]]], Contexts),
    example_table(Contexts, [], Table),
    covered(Table, Literals, Bits),
    findall(I, ( nth0(I, Contexts, _), getbit(Bits, I) =:= 1 ), ByBits),
    literals_clause(introduce, Literals, user, Context, Body),
    findall(I, ( nth0(I, Contexts, Context), Body ), ByClause).

test(every_member_can_be_drawn, set(Index == [1, 4, 6])) :-
    between(0, 50, Seed),
    drawn(0b1010010, Seed, Index).

:- end_tests(coverage).
