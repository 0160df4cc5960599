:- module(literals,
          [ generator/5,                % +Background, +Column, +Free, -Literal,
                                        % -Types
            test/5,                     % +Background, +New, +Old, -Literal,
                                        % -Columns
            typed_columns/4,            % +Types, +New, +Old, -Columns
            literal_goal/5              % +Literal, +Module, ?Tuple, -Outputs,
                                        % -Goal
          ]).

/** <module> The literals that a clause may be given

While a clause is being built its variables are numbers, so that literals are
ground and can be compared. The head's arguments are 1, 2 and so on.

  | fact(Name, Arguments)     | A background relation holds      |
  | parts(X, Name, Arguments) | X is a compound term             |
  | equal(X, Constant)        |                                  |
  | same(X, Y), less(X, Y)    |                                  |
  | at_least(X, Constant)     | See row_tests.pl                 |
  | below(X, Constant)        |                                  |
  | not(Literal)              |                                  |
  | among(Xs, _, Tuples, _)   | See predicate_invention.pl       |
  | recursive(Xs)             | See recursion.pl                 |

An argument is a variable, new(Variable), constant(Value) or `any`. A literal
with new variables is a *generator*, and any other is a *test*. What is known of
a variable is column(Variable, Type, Path), where Path has the generators that
lead to it from the head.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(background).

:- set_prolog_flag(optimise, true).

%!  generator(+Background, +Column, +Free:integer, -Literal,
%!            -Types:list) is nondet.
%
%   True when Literal leads from Column to new variables of Types, which are
%   numbered from Free.

generator(Background, Column, Free, Literal, Types) :-
    about(Background, Column, Literal, Others, Types),
    Types \== [],
    \+ memberchk(constant, Types),
    foldl(new_variable, Others, Free, _).

new_variable(new(Variable), Variable, Next) :-
    Next is Variable + 1.

%   Literal has the variable of Column once. Others are its other arguments.
about(background(_, Signatures), column(X, Type, _), Literal, Others, Types) :-
    member(relation(Name, All), Signatures),
    nth1(Index, All, Type, Types),
    same_length(Types, Others),
    nth1(Index, Arguments, X, Others),
    Literal = fact(Name, Arguments).
about(background(_, Signatures), column(X, _, _), Literal, Others, Types) :-
    member(functor(Name, Types), Signatures),
    same_length(Types, Others),
    Literal = parts(X, Name, Others).

%!  test(+Background, +New:list, +Old:list, -Literal, -Columns:list) is nondet.
%
%   True when Literal tests Columns, of which some are New and the others Old.
%   Its constants are left unbound, for the data to fill.

test(_, New, _, equal(X, _), [Column]) :-
    member(Column, New),
    Column = column(X, _, _).
test(Background, New, _, Literal, [Column]) :-
    member(Column, New),
    about(Background, Column, Literal, Others, Types),
    maplist(unused_argument, Types, Others).
test(_, New, Old, Literal, Columns) :-
    typed_columns([Type, Type], New, Old, Columns),
    Columns = [column(X, _, _), column(Y, _, _)],
    comparison(Type, X, Y, Literal).
test(background(_, Signatures), New, Old, fact(Name, Arguments), Columns) :-
    member(relation(Name, Types), Signatures),
    ( Types = [_, _] ; Types = [_, _, _] ),
    typed_columns(Types, New, Old, Columns),
    maplist(arg(1), Columns, Arguments).

unused_argument(Type, Argument) :-
    (   Type == constant
    ->  Argument = constant(_)
    ;   Argument = any
    ).

comparison(_, X, Y, same(X, Y)) :-
    X < Y.
comparison(ordered(_), X, Y, less(X, Y)).

%!  typed_columns(+Types:list, +New:list, +Old:list, -Columns:list) is nondet.
%
%   True when Columns are distinct and have Types, and at least one is New.

typed_columns(Types, New, Old, Columns) :-
    append(Old, New, All),
    foldl(typed_column, Types, Columns, All, _),
    once(( member(Column, Columns),
           memberchk(Column, New)
         )).

typed_column(Type, Column, Columns, Others) :-
    Column = column(_, Type, _),
    select(Column, Columns, Others).

%!  literal_goal(+Literal, +Module, ?Tuple, -Outputs:list, -Goal) is det.
%
%   True when Goal proves Literal for the values in Tuple, and binds Outputs to
%   those of its new variables. It fails where Tuple lacks a value.

literal_goal(fact(Name, Arguments), Module, Tuple, Outputs, (Reading, Goal)) :-
    values(Arguments, Tuple, Values, Outputs, Reading),
    compound_name_arguments(Fact, Name, Values),
    fact_goal(Module, Fact, Goal).
literal_goal(parts(X, Name, Arguments), _, Tuple, Outputs,
             (Reading, Whole = Term)) :-
    values([X|Arguments], Tuple, [Whole|Values], Outputs, Reading),
    compound_name_arguments(Term, Name, Values).
literal_goal(equal(X, Constant), _, Tuple, [], Reading) :-
    values([X], Tuple, [Constant], [], Reading).
literal_goal(same(X, Y), _, Tuple, [], (Reading, One == Other)) :-
    values([X, Y], Tuple, [One, Other], [], Reading).
literal_goal(less(X, Y), _, Tuple, [], (Reading, One @< Other)) :-
    values([X, Y], Tuple, [One, Other], [], Reading).
literal_goal(recursive(Xs), _, Tuple, Values, Reading) :-
    values(Xs, Tuple, Values, [], Reading).

values([], _, [], [], true).
values([Argument|Arguments], Tuple, [Value|Values], Outputs, Goal) :-
    (   integer(Argument)
    ->  Goal = (arg(Argument, Tuple, Value), nonvar(Value), Later),
        Outputs = Others
    ;   Goal = Later,
        unbound_value(Argument, Value, Outputs, Others)
    ),
    values(Arguments, Tuple, Values, Others, Later).

unbound_value(new(_), Value, [Value|Outputs], Outputs).
unbound_value(constant(Value), Value, Outputs, Outputs).
unbound_value(any, _, Outputs, Outputs).
