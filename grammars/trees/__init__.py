"""Languages whose terms are trees of productions: any Lark grammar, and lambda calculus."""
