"""WASP (Wong and Mooney 2006) and lambda-WASP (2007): synchronous grammars from word alignments."""

from ilp_charts.synchronous.wasp import LambdaWasp, Wasp

__all__ = ["LambdaWasp", "Wasp"]
