"""Conjunctions of goals over variables: what Prolog and lambda calculus have in common.

A reader turns its text into goals and `fold`s them into a meaning; a writer `unfold`s a meaning
and spells the goals.
"""
