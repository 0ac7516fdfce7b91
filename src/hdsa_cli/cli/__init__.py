"""The `hdsa` command."""

from hdsa_cli.cli.commands import app

__all__ = ["app"]
