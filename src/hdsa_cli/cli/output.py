"""Results to files and standard output; messages to standard error."""

import os
import sys
from pathlib import Path

from hdsa_cli.errors import OutputError


def report(message: str) -> None:
    """One line. A file's name may hold anything, so control characters are spelled out."""
    print("hdsa:", "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message), file=sys.stderr)


def deliver(text: str, target: Path | None) -> None:
    content = text.encode()
    try:
        if target is None:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        elif target.exists() and not target.is_file():  # a device or a pipe
            target.write_bytes(content)
        else:
            save_whole(content, target.resolve())
    except BrokenPipeError:
        raise  # the reader has what it wanted, and Typer ends quietly
    except OSError as error:
        raise OutputError(f"{target or 'standard output'}: cannot be written: {str(error.strerror).lower()}") from error


def save_whole(content: bytes, target: Path) -> None:
    """The file appears complete or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".hdsa-{os.getpid()}.part")
    try:
        partial.write_bytes(content)
        if target.exists():
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
