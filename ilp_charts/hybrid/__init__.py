"""Hybrid trees (Lu, Ng, Lee and Zettlemoyer 2008): one generative model of words and meanings."""

from ilp_charts.hybrid.parser import HybridTrees

__all__ = ["HybridTrees"]
