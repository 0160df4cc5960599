"""The general parser: one constraint parser, trained across databases, for any schema."""
