% A made-up family.

parent(ann, cora).
parent(bob, cora).
parent(ann, dan).
parent(bob, dan).
parent(cora, fred).
parent(cora, gina).
parent(hal, fred).
parent(hal, gina).
parent(dan, ida).
parent(eve, ida).
parent(dan, jon).
parent(eve, jon).
parent(fred, kate).
parent(fred, leo).
parent(mia, kate).
parent(mia, leo).
parent(ida, ned).
parent(ida, olga).
parent(pete, ned).
parent(pete, olga).
parent(kate, rosa).
parent(kate, sam).
parent(ned, tina).
parent(rosa, uri).
parent(tina, vera).
parent(uri, walt).

female(ann).
female(cora).
female(eve).
female(gina).
female(ida).
female(kate).
female(mia).
female(olga).
female(rosa).
female(tina).
female(vera).

male(bob).
male(dan).
male(fred).
male(hal).
male(jon).
male(leo).
male(ned).
male(pete).
male(sam).
male(uri).
male(walt).
