:- module(analysis,
          [ derivation/5,               % +Model, +Sentence, +Gold, +Wanted,
                                        % -Path
            sparing_derivation/5,       % +Model, +Sentence, +Gold, +Wanted,
                                        % -Path
            is_gold/2,                  % +Gold, +Path
            control_example/4           % +Model, +Path, -Sign, -Context
          ]).

/** <module> Example analysis

A training pair is parsed with its meaning known. Each state on the way is a
positive example for the operator that was used in it, and a negative one for
the others that could have fired.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(beam).
:- use_module(contexts).
:- use_module(lexicon).
:- use_module(operators).
:- use_module(oracle).

%   Nearly every pair is derived in the narrow beam, and it is much quicker.
analysis_beam(narrow, beam(8, 7000)).
analysis_beam(wide, beam(64, 30000)).

%!  derivation(+Model, +Sentence, +Gold, +Wanted:list, -Path) is semidet.
%
%   True when Path is the best way found to parse Sentence as Gold. Any word may
%   stand for a symbol in Wanted, which is how the lexicon grows.

derivation(Model, Sentence, Gold, Wanted, Path) :-
    input(Model, Sentence, Wanted, Input),
    first_guide(Gold, Guide),
    analysis_beam(_, Beam),
    beam_search(Model, Beam, Guide, Input, [Path|_], _),
    !.

%!  sparing_derivation(+Model, +Sentence, +Gold, +Wanted, -Path) is semidet.
%
%   As derivation/5, but the lexicon is left only if it gives no parse, and then
%   only in the narrow beam.

sparing_derivation(Model, Sentence, Gold, Wanted, Path) :-
    member(Width-Symbols, [narrow-[], narrow-Wanted, wide-[]]),
    input(Model, Sentence, Symbols, Input),
    first_guide(Gold, Guide),
    analysis_beam(Width, Beam),
    beam_search(Model, Beam, Guide, Input, [Path|_], _),
    !.

%!  is_gold(+Gold, +Path) is semidet.
%
%   True when Path, which was found without a guide, builds a tree of Gold.

is_gold(Gold, Path) :-
    path_steps(Path, Steps),
    first_guide(Gold, Guide),
    foldl(follow, Steps, Guide, _).

follow(step(Operator, _, _), Guide0, Guide) :-
    guided(Operator, Guide0, Guide).

%!  control_example(+Model, +Path, -Sign, -Context) is nondet.
%
%   True when Context is that of an operator that Path used (Sign is
%   `positive`), or that it could have used instead (`negative`).

control_example(Model, Path, Sign, Context) :-
    path_steps(Path, Steps),
    member(step(Used, _, Before), Steps),
    path_state(Before, State),
    operators(Model, State, Operators),
    member(Operator, Operators),
    Operator \== skip,
    sign(Operator, Used, Sign),
    context(Operator, State, Context).

%   Reductions are tried first, so a state that reduces says nothing about the
%   word that is still to be read.
sign(Operator, Used, positive) :-
    Operator == Used,
    !.
sign(Operator, Used, negative) :-
    \+ ( reads_word(Operator),
         \+ reads_word(Used)
       ).

reads_word(skip).
reads_word(introduce(reading(_, _, Length, _, _))) :-
    Length > 0.
