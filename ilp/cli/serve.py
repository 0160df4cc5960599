"""`ilp serve`."""

from contextlib import nullcontext
from importlib.util import find_spec
from typing import Annotated

import typer

from grammars.errors import missing_extra
from ilp.cli.options import Db, LanguageFile, Models, NamesFile, Seed, Today, opened_parser
from ilp.cli.output import say, tell
from ilp.cli.teach import LogFile, TaughtModel, opened_teacher


def serve(
    db: Db = None,
    models: Models = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs --token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="ILP_TOKEN", help="A secret that clients must send.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="Another name under which clients reach the service.")
    ] = None,
    log: LogFile = None,
    out: TaughtModel = None,
    names: NamesFile = None,
    language: LanguageFile = None,
    seed: Seed = 0,
    today: Today = None,
) -> None:
    """Serve a web page and a JSON API that answer questions and can be taught."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise missing_extra("The service needs FastAPI and uvicorn", "web")
    from ilp.teaching.pupil import is_teachable
    from ilp.web.access import Access
    from ilp.web.app import create_app
    from ilp.web.server import listening, run, url_of

    access = Access(host, token, tuple(allow_host or ()))
    with listening(host, port) as listener:
        parser = opened_parser(models, db, names, language, seed, today)
        teaching = is_teachable(parser) or log or out
        if not teaching:
            tell("Note: only a single constraint parser can be taught, so the page has no thumbs.")
        with opened_teacher(parser, log, out) if teaching else nullcontext() as teacher:
            app = create_app(teacher or parser, access)
            run(app, listener, lambda: say(f"Serving at {url_of(listener)} until Ctrl-C."))
