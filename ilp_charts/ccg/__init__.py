"""Combinatory categorial grammars, and three ways to learn their lexicons."""

from ilp_charts.ccg.ubl import FactoredUbl, Ubl
from ilp_charts.ccg.zettlemoyer_collins import Zc05, Zc07

__all__ = ["FactoredUbl", "Ubl", "Zc05", "Zc07"]
