:- module(bit_sets,
          [ positions_bits/2,           % +Positions, -Bits
            bit_member/2,               % -Position, +Bits
            folded/3,                   % +Bits, +Width, -Folded
            drawn/3                     % +Bits, +Seed, -Position
          ]).

/** <module> Sets of numbers as big integers

Examples are numbered from 0, and a set of them is an integer with a bit for
each. To intersect two sets, or to count one, is then a single operation.
*/

:- set_prolog_flag(optimise, true).

%!  positions_bits(+Positions:list(integer), -Bits:integer) is det.
%
%   True when Bits is the set of Positions, which ascend. Neighbours are merged
%   in pairs, as setting one bit at a time would copy the whole set each time.

positions_bits([], 0).
positions_bits([First|Positions], Bits) :-
    words(Positions, First, 1, Words),
    merged(Words, Bits).

words([], Offset, Word, [Offset-Word]).
words([Position|Positions], Offset, Word0, Words) :-
    (   Position - Offset < 56
    ->  Word is Word0 \/ 1 << (Position - Offset),
        words(Positions, Offset, Word, Words)
    ;   Words = [Offset-Word0|Later],
        words(Positions, Position, 1, Later)
    ).

merged([Offset-Word], Bits) :-
    !,
    Bits is Word << Offset.
merged(Words, Bits) :-
    paired(Words, Fewer),
    merged(Fewer, Bits).

paired([Low-One, High-Other|Words], [Low-Both|Pairs]) :-
    !,
    Both is One \/ Other << (High - Low),
    paired(Words, Pairs).
paired(Words, Words).

%!  bit_member(-Position:integer, +Bits:integer) is nondet.

bit_member(Position, Bits) :-
    Bits > 0,
    Last is msb(Bits),
    between(0, Last, Position),
    getbit(Bits, Position) =:= 1.

%!  folded(+Bits:integer, +Width:integer, -Folded:integer) is det.
%
%   True when Folded has each member of Bits, modulo Width.

folded(Bits, Width, Folded) :-
    Half is (msb(Bits \/ 1) // Width + 1) // 2 * Width,
    (   Half =:= 0
    ->  Folded = Bits
    ;   Shorter is Bits >> Half \/ (Bits /\ ((1 << Half) - 1)),
        folded(Shorter, Width, Folded)
    ).

%!  drawn(+Bits:integer, +Seed:integer, -Position:integer) is det.
%
%   True when Position is the member of the non-empty set Bits that Seed picks.
%   The library's generator is not used, as it differs between builds of Prolog.

drawn(Bits, Seed, Position) :-
    Scrambled is ((Seed + 1) * 2654435761 mod 4294967291) ** 2 mod 4294967291,
    Rank is Scrambled mod popcount(Bits),
    ranked(Rank, Bits, Position).

ranked(0, Bits, Position) :-
    !,
    Position is lsb(Bits).
ranked(Rank, Bits, Position) :-
    Half is (msb(Bits) + 1) // 2,
    Low is Bits /\ ((1 << Half) - 1),
    (   Rank < popcount(Low)
    ->  ranked(Rank, Low, Position)
    ;   Left is Rank - popcount(Low),
        High is Bits >> Half,
        ranked(Left, High, Above),
        Position is Half + Above
    ).
