"""From files and connections to tables, a description and a signature; the SQL world."""
