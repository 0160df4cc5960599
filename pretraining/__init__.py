"""Trains the general model once, across many databases. No part of the installed package."""
