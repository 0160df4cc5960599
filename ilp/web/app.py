"""The routes of the service."""

from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from anyio import CapacityLimiter
from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException as RoutingError

from grammars.errors import InputError
from grammars.words import words
from ilp.databases.summary import Summary
from ilp.parser import Parser
from ilp.teaching.teacher import Teacher
from ilp.text.sentences import MAX_QUESTION_LENGTH
from ilp.web import messages
from ilp.web.access import Access
from ilp.web.guard import Guard, refusal
from ilp.web.service import Service

STATIC = Path(__file__).parent / "static"
LONG_QUESTION = 20  # Words. The time to parse grows steeply with their number.
QUESTION_THREADS = 2  # One slow query leaves a thread free. More would only contend for Python.


def create_app(source: Teacher | Parser, access: Access | None = None) -> FastAPI:
    """Return the service, by default for this machine alone. Given a teacher, it can be taught."""
    access = access or Access()
    app = FastAPI(
        title="ilp",
        summary="Answers questions about a database, and learns from yes and no.",
        version=version("ilp-semparse"),
        docs_url=None,  # Swagger UI and ReDoc load from other sites. The page shows the API itself.
        redoc_url=None,
    )
    app.include_router(
        _api(Service(source)),
        prefix="/api",
        responses={"4XX": {"model": messages.Refusal}},
        dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [],
    )
    app.get("/", include_in_schema=False)(lambda: FileResponse(STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: RedirectResponse("./#api"))
    app.mount("/static", StaticFiles(directory=STATIC))
    for error in (InputError, RequestValidationError, RoutingError, OSError):
        app.add_exception_handler(error, _refused)
    app.add_middleware(Guard, access=access)
    return app


def _api(service: Service) -> APIRouter:
    """Return the routes. Long questions and judgements have lanes of their own to wait in."""
    api = APIRouter()
    short, long, teaching = map(CapacityLimiter, (QUESTION_THREADS, 1, 1))

    @api.post("/ask")
    async def ask(asking: messages.Asking) -> messages.Reply:
        """Answer a question, or say why not."""
        lane = long if len(words(asking.question)) > LONG_QUESTION else short
        return await run_sync(service.ask, asking, limiter=lane)

    @api.post("/judgements", status_code=HTTPStatus.CREATED)
    async def judge(said: messages.Judging | messages.Telling) -> messages.Receipt:
        """Say yes or no to a reading, or give the right answer. The receipt means it is on disk."""
        return await run_sync(service.judge, said, limiter=teaching)

    @api.get("/judgements")
    async def judgements() -> messages.Judgements:
        """List the latest judgements."""
        return await run_sync(service.judgements, limiter=teaching)

    @api.delete("/judgements/{id}")
    async def undo(id: str) -> messages.Judgement:
        """Take back a judgement, and unlearn it."""
        if undone := await run_sync(service.undo, id, limiter=teaching):
            return undone
        raise HTTPException(HTTPStatus.NOT_FOUND, "The log has no such judgement.")

    @api.get("/completions")
    async def completions(text: Annotated[str, Query(max_length=MAX_QUESTION_LENGTH)]) -> list[str]:
        """Complete the name at the end of a text."""
        return service.complete(text)

    @api.get("/about")
    def about() -> messages.About:
        """Name the database and the learners, and suggest questions."""
        return service.about

    @api.get("/schema")
    def schema() -> Summary:
        """Show what was understood of the database."""
        return service.schema()

    @api.get("/rules")
    def rules() -> messages.Rules:
        """Show the lexicon and the control rules."""
        return service.rules()

    return api


async def _refused(request: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            faults = (f"{each['loc'][-1]!a}: {each['msg']}." for each in error.errors()[:4])
            return refusal(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(dict.fromkeys(faults)))
        case RoutingError():
            return refusal(error.status_code, error.detail)
        case OSError():
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, f"The log failed: {error.strerror}.")
    return refusal(HTTPStatus.BAD_REQUEST, str(error))
