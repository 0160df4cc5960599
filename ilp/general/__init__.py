"""The general parser on a user's database: its schema, its replies, and learning more."""
