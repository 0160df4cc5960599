"""SynSem (Ge and Mooney 2009): meanings composed up a syntax tree."""

from ilp_charts.synsem.parser import SynSem

__all__ = ["SynSem"]
