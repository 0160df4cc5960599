"""Liang, Jordan and Klein's (2009) model of which record and field each part of a text is about."""

from ilp_charts.correspondences.model import Alignment, Segment, align
from ilp_charts.correspondences.phrases import Phrase, learned_phrases
from ilp_charts.correspondences.scenes import Scene, Value

__all__ = ["Alignment", "Phrase", "Scene", "Segment", "Value", "align", "learned_phrases"]
