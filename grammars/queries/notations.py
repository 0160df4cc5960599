"""One door to all notations: recognises a form's notation, and writes a meaning in any."""

import re

from grammars.queries import english, funql, lambda_calculus, prolog
from grammars.queries.meaning import Meaning
from grammars.queries.signature import Signature
from grammars.queries.syntax import Names

WRITERS = {
    "funql": funql.write,
    "prolog": prolog.write,
    "lambda": lambda_calculus.write,
    "english": english.write,
}

# Only Prolog's `answer` has a variable for its first argument.
_PROLOG = re.compile(r"\s*answer\s*\(\s*[A-Z_]\w*\s*,")
# Only lambda calculus opens with a bracket, or is one constant with its type after a colon.
_LAMBDA = re.compile(r"\s*(\(|('.*'|[^\s()]+):\w+\s*$)", re.DOTALL)


def read(text: str, signature: Signature, names: Names | None = None) -> Meaning:
    """Return the well-typed meaning of a form in any notation, or raise a `FormError`."""
    if _PROLOG.match(text):
        return prolog.read(text, signature, names)
    if _LAMBDA.match(text):
        return lambda_calculus.read(text, signature, names)
    return funql.read(text, signature, names)
