:- module(training,
          [ add_examples/3,             % +Model, +Examples, -Reply
            analyse/3,                  % +Model, +Numbers, -Trees
            start_weighting/3,          % +Model, +Growth, -Reply
            practise/3,                 % +Model, +Numbers, -Reply
            start_collecting/3,         % +Model, +Trusted, -Reply
            collect/3,                  % +Model, +Numbers, -Trees
            defined_operators/2,        % +Model, -Operators
            induce/5,                   % +Model, +Operator, +Seed, +Tracing,
                                        % -Reply
            forget_tallies/2,           % +Model, -Reply
            tally/3,                    % +Model, +Numbers, -Reply
            tallied_rules/4             % +Model, +Part, +Parts, -Rules
          ]).

/** <module> The stages of training, as Python calls them

Each call does a batch of examples or one operator, so that none takes long. An
example is example(Number, Sentence, Gold, Wanted). Where a reply has a tree for
each example, it has `none` for one that could not be derived.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(analysis).
:- use_module(beam).
:- use_module(contexts).
:- use_module(control).
:- use_module(induction).
:- use_module(lexicon).
:- use_module(operators).
:- use_module(weighting).

:- set_prolog_flag(optimise, true).

%   As wide as the first beam of the finished parser, which it thus learns for.
practice_beam(beam(8, 6000)).
%   Induction sees no more examples of an operator, so its time stays bounded.
most_examples(positive, 1000).
most_examples(negative, 3000).

%!  add_examples(+Model, +Examples:list, -Reply) is det.

add_examples(Model, Examples, done) :-
    forall(member(Example, Examples), assertz(Model:Example)).

%!  start_weighting(+Model, +Growth, -Reply) is det.

start_weighting(Model, Growth, done) :-
    restart_weighting(Model, Growth).

%!  analyse(+Model, +Numbers:list, -Trees:list) is det.
%
%   Derives each example, where any word may stand for any of its symbols.
%   An induced inventory has too many for that, unless the lexicon fails.

analyse(Model, Numbers, Trees) :-
    each_tree(analysed(Model), Numbers, Trees).

analysed(Model, Number, Path) :-
    Model:example(Number, Sentence, Gold, Wanted),
    (   Sentence = sentence(_, _, [])
    ->  derivation(Model, Sentence, Gold, Wanted, Path)
    ;   sparing_derivation(Model, Sentence, Gold, Wanted, Path)
    ).

each_tree(Derive, Items, Trees) :-
    findall(Tree, ( member(Item, Items), tree(Derive, Item, Tree) ), Trees).

tree(Derive, Item, Tree) :-
    (   call(Derive, Item, Path)
    ->  path_state(Path, State),
        state_tree(State, Tree)
    ;   Tree = none
    ).

%!  practise(+Model, +Numbers:list, -Reply) is det.
%
%   Parses each example and moves the weights towards its gold meaning.

practise(Model, Numbers, done) :-
    forall(member(Number, Numbers), ignore(practised(Model, Number))).

practised(Model, Number) :-
    Model:example(Number, Sentence, Gold, _),
    input(Model, Sentence, [], Input),
    practice_beam(Beam),
    beam_search(Model, Beam, free, Input, Parses, Arrivals),
    partition(is_gold(Gold), Parses, Right, Wrong),
    (   Right \== []
    ->  reweigh(Model, Right, Wrong)
    ;   derivation(Model, Sentence, Gold, [], Best),
        reweigh(Model, [Best], Wrong),
        recover(Model, Best, Arrivals)
    ).

%   The right path fell out of the beam, perhaps in favour of dead ends that no
%   finished parse shows. It is also favoured where it was furthest behind.
recover(Model, Path, Arrivals) :-
    path_steps(Path, Steps),
    convlist(lag(Arrivals), Steps, Lags),
    (   sort(1, @>=, Lags, [lag(Lag, Behind, Rivals)|_]),
        Lag > 0
    ->  reweigh(Model, [Behind], Rivals)
    ;   true
    ).

lag(Arrivals, step(_, _, Path), lag(Lag, Path, [Leader|Others])) :-
    path_state(Path, State),
    state_position(State, Position),
    nth0(Position, Arrivals, [Leader|Others]),
    path_score(Leader, Best),
    path_score(Path, Own),
    Lag is Best - Own.

%!  start_collecting(+Model, +Trusted:list, -Reply) is det.
%
%   Drops the control examples. New ones come from the examples in Trusted.

start_collecting(Model, Trusted, done) :-
    retractall(Model:step(_, _, _, _)),
    retractall(Model:trusted(_)),
    forall(member(Number, Trusted), assertz(Model:trusted(Number))).

%!  collect(+Model, +Numbers:list, -Trees:list) is det.
%
%   Derives each example by the lexicon, and keeps its control examples.

collect(Model, Numbers, Trees) :-
    each_tree(collected(Model), Numbers, Trees).

collected(Model, Number, Path) :-
    Model:example(Number, Sentence, Gold, _),
    derivation(Model, Sentence, Gold, [], Path),
    forall(( Model:trusted(Number),
             control_example(Model, Path, Sign, Context)
           ),
           ( arg(1, Context, Index),
             assertz(Model:step(Index, Number, Sign, Context))
           )).

%!  forget_tallies(+Model, -Reply) is det.

forget_tallies(Model, done) :-
    retractall(Model:tallies(_)),
    trie_new(Tallies),
    assertz(Model:tallies(Tallies)).

%!  defined_operators(+Model, -Operators:list) is det.
%
%   True when Operators are those that have a positive example.

defined_operators(Model, Operators) :-
    findall(Operator,
            ( Model:step(_, _, positive, Context),
              context_operator(Context, Operator)
            ),
            Found),
    sort(Found, Operators).

%!  induce(+Model, +Operator, +Seed, +Tracing:boolean, -Reply) is det.
%
%   True when Reply is [Clauses, Events] for the definition of Operator.

induce(Model, Operator, Seed, Tracing, [Clauses, Shown]) :-
    examples(Model, Operator, positive, Positives),
    examples(Model, Operator, negative, Negatives),
    phrase(induce_definition(Positives, Negatives, Seed, Clauses), Events),
    include(shown(Tracing), Events, Shown).

shown(true, _).

examples(Model, Operator, Sign, Contexts) :-
    most_examples(Sign, Most),
    findall(Context, limit(Most, example(Model, Operator, Sign, Context)), All),
    sort(All, Contexts).

example(Model, Operator, Sign, Context) :-
    functor(Operator, _, Arity),
    arg(Arity, Operator, Index),
    Model:step(Index, _, Sign, Context),
    context_operator(Context, Operator).

%!  tally(+Model, +Numbers:list, -Reply) is det.
%
%   Counts, for each rule, the control examples of these pairs that it covers.

tally(Model, Numbers, done) :-
    Model:tallies(Tallies),
    forall(( member(Number, Numbers),
             Model:step(_, Number, Sign, Context),
             fired(Model, Context, Key, _)
           ),
           count(Tallies, Key, Sign, Number)).

count(Tallies, Key, Sign, Number) :-
    (   trie_lookup(Tallies, Sign-Key, Count0)
    ->  Count is Count0 + 1
    ;   Count = 1,
        trie_insert(Tallies, first(Sign)-Key, Number)
    ),
    trie_update(Tallies, Sign-Key, Count).

%!  tallied_rules(+Model, +Part, +Parts, -Rules:list) is det.
%
%   True when Rules has [Rule, Positives, Negatives, Example] for each rule in
%   one of so many Parts, in no order. Example numbers a pair in which it fired,
%   or is -1.

tallied_rules(Model, Part, Parts, Rules) :-
    Model:weights(Weights),
    findall(Rule,
            ( trie_gen(Weights, Key, _),
              term_hash(Key, Hash),
              Hash mod Parts =:= Part,
              tallied_rule(Model, Key, Rule)
            ),
            Rules).

tallied_rule(Model, Key, [Rule, Positives, Negatives, Example]) :-
    Model:tallies(Tallies),
    key_rule(Model, Key, Rule),
    stored(Tallies, positive-Key, 0, Positives),
    stored(Tallies, negative-Key, 0, Negatives),
    stored(Tallies, first(negative)-Key, -1, Otherwise),
    stored(Tallies, first(positive)-Key, Otherwise, Example).
