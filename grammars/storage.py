"""Files: read up to a limit, replaced without ever being half written, and cached in one place."""

import errno
import os
import shutil
import uuid
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from grammars.errors import InputError

MAX_BYTES = 200_000_000  # Of any file that is read. A model of twenty tables has a twentieth.


def cache_folder() -> Path:
    """Return the folder for what can be made again: `ILP_CACHE`, or the platform's usual place."""
    return Path(os.environ.get("ILP_CACHE") or user_cache_path("ilp"))


def private_folder(name: str) -> Path:
    """Return a folder in the cache, which only its owner may enter."""
    folder = cache_folder() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def check_size(path: Path, size: int) -> None:
    """Refuse a file, or a folder of them, that has too many bytes."""
    if size > MAX_BYTES:
        raise InputError(
            f"{path} has more than the limit of {MAX_BYTES:,} bytes. Keep only what you need of it."
        )


def read_bytes(path: Path) -> bytes:
    """Return the content of a file, or say why it cannot be had."""
    try:
        check_size(path, path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)  # A pipe does not tell its size.
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    check_size(path, len(content))
    return content


def read_text(path: Path) -> str:
    """Return the text of a UTF-8 file."""
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not UTF-8 text. Save the file with the UTF-8 encoding "
            "(in Excel, as 'CSV UTF-8')."
        ) from None


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that it holds either what it held before or all of the content.

    It keeps the mode of the file that it replaces. A new one in the cache is private.
    """
    if path.exists() and not path.is_file():  # A device or a pipe would be replaced too.
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        is_private = target.exists() or target.is_relative_to(cache_folder().resolve())
        opener = partial(os.open, mode=0o600 if is_private else 0o666)
        with open(draft, "xb", opener=opener) as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
