"""The lambda calculus of UBL and SPF: `(lambda $0 e (and (city:t $0) (loc:t $0 texas:s)))`."""

from grammars.queries.lambda_calculus.reader import read
from grammars.queries.lambda_calculus.writer import write

__all__ = ["read", "write"]
