"""The database query language: its meanings, their types, their notations and their trees."""
