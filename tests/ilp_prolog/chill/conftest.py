"""A small library, whose questions are made from patterns."""

import pytest

from grammars.queries import notations
from grammars.queries.language import QueryLanguage
from grammars.queries.meaning import Name
from grammars.queries.normal import normalise
from grammars.queries.signature import DATE, Attribute, EntityType, Relation, Signature
from ilp.text.language import load_language
from ilp.text.sentences import SentenceReader
from ilp_prolog.chill import induce

AUTHORS = ("austen", "borges", "calvino", "le guin")
BOOKS = ("emma", "ficciones", "palomar", "lavinia")
PATTERNS = {
    "list the books": "book(all)",
    "list the authors": "author(all)",
    "list the books by {author}": "book(by_2(authorid('{author}')))",
    "which books did {author} write": "book(by_2(authorid('{author}')))",
    "which author wrote {book}": "author(by_1(bookid('{book}')))",
    "how many books are there": "count(book(all))",
    "how many authors are there": "count(author(all))",
    "how many books did {author} write": "count(book(by_2(authorid('{author}'))))",
    "what is the price of {book}": "price_1(bookid('{book}'))",
    "what is the length of {book}": "pages_1(bookid('{book}'))",
    "which authors admire {author}": "author(admires_2(authorid('{author}')))",
    "which authors does {author} admire": "author(admires_1(authorid('{author}')))",
    "which authors look up to {author}": "author(admires_2(authorid('{author}')))",
    "what is the dearest book": "largest_one(price_1(book(all)))",
    "what is the cheapest book": "smallest_one(price_1(book(all)))",
    "what is the top book in length": "largest_one(pages_1(book(all)))",
    "what is the top book in price": "largest_one(price_1(book(all)))",
    "what is the dearest book by {author}": "largest_one(price_1(by_2(authorid('{author}'))))",
    "which authors admire authors who admire {author}": (
        "admires_2(admires_2(authorid('{author}')))"
    ),
    "list the books with a price over {number}": "book(greater(price, {number}))",
    "list the books with a length over {number}": "book(greater(pages, {number}))",
}


class Library:
    def __init__(self):
        books = frozenset({"book"})
        self.signature = Signature(
            {name: EntityType(name) for name in ("author", "book")},
            {},
            {
                "by": Relation("by", (("book", "author"),)),
                "admires": Relation("admires", (("author", "author"),), implicit=False),
            },
            {name: Attribute(name, books) for name in ("price", "pages")}
            | {"printed": Attribute("printed", books, DATE)},
        )
        self.language = QueryLanguage(self.signature)
        names = [Name("author", n) for n in (*AUTHORS, "woolf")] + [Name("book", n) for n in BOOKS]
        self.read = SentenceReader(load_language(), {n.name.replace(" ", ""): (n,) for n in names})
        self.pairs = [
            self.pair(*(text.format(author=author, book=book, number=number) for text in pattern))
            for author, book, number in zip(AUTHORS, BOOKS, (10, 25, 300, 7), strict=True)
            for pattern in PATTERNS.items()
        ]

    def meaning(self, form):
        return normalise(notations.read(form, self.signature, lambda name: name), self.signature)

    def pair(self, question, form):
        return self.read(question), self.meaning(form)

    def induce(self, more=(), **options):
        return induce([*self.pairs, *(self.pair(*each) for each in more)], self.language, **options)

    def best(self, parser, question):
        parse = next(parser.parses(self.read(question)), None)
        return parse and normalise(parse.meaning, self.signature)


@pytest.fixture(scope="session")
def library():
    return Library()


@pytest.fixture(scope="session")
def weighted(library):
    return library.induce()[0]


@pytest.fixture(scope="session")
def classic(library):
    return library.induce(method="classic")[0]


@pytest.fixture(params=["weighted", "classic"])
def parser(request):
    return request.getfixturevalue(request.param)
