:- module(generalisation,
          [ find_generalisation//5,     % +Table, +Wanted, +One, +Other,
                                        % -Clause
            lgg/3,                      % +One, +Other, -General
            foil_gain/5                 % +P0, +N0, +P, +N, -Gain
          ]).

/** <module> Find_Generalization

From two positive examples to a clause that covers no negative one: bottom-up by
their least general generalisation, then top-down by FOIL's gain, and with an
invented predicate where no literal will do. A clause is a list of literals. The
grammar rules describe the list of events, for whoever wants to watch.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(coverage).
:- use_module(invention).

:- set_prolog_flag(optimise, true).

%   A clause that needs more literals than this is fitting noise.
most_added_literals(5).

%!  find_generalisation(+Table, +Wanted:integer, +One:integer, +Other:integer,
%!                      -Clause:list)// is det.
%
%   True when Clause covers example One, as many of the positive examples Wanted
%   as were found, and as few negative ones.

find_generalisation(Table, Wanted, One, Other, Clause) -->
    { example_literals(Table, One, Own),
      example_literals(Table, Other, Others),
      lgg(Own, Others, Shared),
      include(is_head_literal(Table), Shared, General),
      covered(Table, General, Bits),
      most_added_literals(Room)
    },
    event(Table, Bits, lgg(General)),
    specialised(Room, goal(Table, Wanted, One, Own), Bits, General, Special),
    { simplified(Special, Table, [], Clause) }.

%!  lgg(+One:list, +Other:list, -General:list) is det.
%
%   True when General is the least general generalisation of two clauses. Where
%   they fill a slot differently it has a variable, which tests nothing, so what
%   remains are the literals that they share.

lgg(One, Other, General) :-
    ord_intersection(One, Other, General).

specialised(Room, Goal, Bits0, Clause0, Clause) -->
    { Room > 0,
      refinement(Goal, Bits0, Literal, Event)
    },
    !,
    { Goal = goal(Table, _, _, _),
      literal_bits(Table, Literal, Holding),
      Bits is Bits0 /\ Holding,
      Left is Room - 1
    },
    event(Table, Bits, Event),
    specialised(Left, Goal, Bits, [Literal|Clause0], Clause).
specialised(_, _, _, Clause, Clause) -->
    [].

%   Fails if no negative example is covered, or if nothing tells them apart.
refinement(goal(Table, Wanted, One, Own), Bits, Literal, Event) :-
    table_signs(Table, _, AllNegative),
    Positive is Bits /\ Wanted,
    Negative is Bits /\ AllNegative,
    Negative =\= 0,
    aggregate_all(max(Each, Candidate),
                  ( candidate(Table, Own, Negative, Candidate),
                    gain(Table, Positive, Negative, Candidate, Each)
                  ),
                  max(Gain, Best)),
    (   loses_most(Table, Positive, Best),
        invented(Table, One, Positive, Negative, Invented),
        gain(Table, Positive, Negative, Invented, Better),
        Better > Gain
    ->  Literal = Invented,
        Event = invention(Invented)
    ;   Gain > 0,
        Literal = Best,
        Event = foil(Best, Gain)
    ).

%   What holds in the seed, or the denial of what holds only in a negative.
candidate(_, Own, _, Literal) :-
    member(Literal, Own).
candidate(Table, Own, Negative, is_not(Slot, Value)) :-
    Index is lsb(Negative),
    example_literals(Table, Index, Literals),
    ord_subtract(Literals, Own, Foreign),
    member(is(Slot, Value), Foreign).

gain(Table, Positive, Negative, Literal, Gain) :-
    literal_bits(Table, Literal, Holding),
    P0 is popcount(Positive),
    N0 is popcount(Negative),
    P is popcount(Positive /\ Holding),
    N is popcount(Negative /\ Holding),
    foil_gain(P0, N0, P, N, Gain).

%!  foil_gain(+P0, +N0, +P, +N, -Gain:float) is det.
%
%   True when a literal that narrows a clause from P0 positive and N0 negative
%   examples to P and N saves Gain bits in telling that the P are positive.

foil_gain(P0, N0, P, N, Gain) :-
    (   P =:= 0
    ->  Gain = 0.0
    ;   Gain is P * (log(P / (P + N)) - log(P0 / (P0 + N0))) / log(2)
    ).

loses_most(Table, Positive, Literal) :-
    literal_bits(Table, Literal, Holding),
    3 * popcount(Positive /\ Holding) < 2 * popcount(Positive).

%   Drops each literal that keeps out no negative example.
simplified([], _, Kept, Clause) :-
    sort(Kept, Clause).
simplified([Literal|Literals], Table, Kept, Clause) :-
    append(Kept, Literals, Others),
    covered(Table, Others, Bits),
    literal_bits(Table, Literal, Holding),
    table_signs(Table, _, Negative),
    (   Bits /\ Negative /\ \Holding =:= 0
    ->  simplified(Literals, Table, Kept, Clause)
    ;   simplified(Literals, Table, [Literal|Kept], Clause)
    ).

event(Table, Bits, What) -->
    { table_signs(Table, Positive, Negative),
      P is popcount(Bits /\ Positive),
      N is popcount(Bits /\ Negative)
    },
    [event(What, P, N)].
