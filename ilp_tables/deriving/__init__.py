"""Makes a description where there is none: of `tables` with headers, or of Prolog `predicates`."""
