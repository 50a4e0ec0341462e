"""The `rolecast` command. Results go to standard output, and everything else to standard error."""

import logging
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError
from pydantic_settings import SettingsError
from typer.core import TyperGroup

from rolecast_core.errors import RolecastError
from rolecast_models.hardware import collect_garbage_rarely
from rolecast_service.logs import JsonFormatter, log_with

logger = logging.getLogger(__name__)

_COMMANDS = ("label", "explain", "claims", "convert", "serve", "worker", "train", "parallelism")
_GROUPS = ("jobs", "models", "corpus", "evaluate")


class _OnDemand(TyperGroup):
    """Importing every command would be a fifth of the wait for a first label."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*_COMMANDS, *_GROUPS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        holder, names = typer.Typer(), self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:
            module = import_module(f"rolecast.cli.{name}")
            if name in _GROUPS:
                holder.add_typer(module.app, name=name)
            else:
                holder.command()(getattr(module, name))
        self.commands.update(typer.main.get_group(holder).commands)
        return self.commands.get(cmd_name)


app = typer.Typer(cls=_OnDemand, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def _rolecast(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Who did what to whom in French text, in English PropBank roles, and why."""
    if show_version or context.invoked_subcommand is None:
        typer.echo(version("rolecast") if show_version else context.get_help())
        raise typer.Exit


class _Notices(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage()


def run() -> None:
    """The installed command. Python's own shutdown waits for a batch, or aborts if one is inside torch."""
    try:
        main()
    except SystemExit as ending:
        if isinstance(ending.code, str) or threading.active_count() == 1:
            raise
        logging.shutdown()
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(ending.code or 0)


def main() -> None:
    collect_garbage_rarely()
    log_with(_Notices())
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        _fail(_misuse(error), error.exit_code)
    except typer.Abort:
        _fail("Aborted.")
    except Exception as error:
        _fail(_cause(error))


def _misuse(error: typer.TyperException) -> str:
    """Empty when typer has printed the help in its place."""
    message = error.format_message().replace("Value error, ", "")
    if message and (context := getattr(error, "ctx", None)):
        stop = "" if message.endswith((".", "?")) else "."
        return f"{message}{stop} See `{context.command_path} --help`."
    return message


def _cause(error: Exception) -> str:
    match error:
        case RolecastError():
            return str(error)
        case OSError():
            return f"{error.filename}: {error.strerror}." if error.filename else str(error.strerror or error)
        case ValidationError() if error.title.endswith("Settings"):
            return " ".join(_bad_setting(fault["loc"], fault["msg"]) for fault in error.errors())
        case SettingsError():
            return f"A ROLECAST_ setting cannot be read: {error}: {error.__cause__}"
        case ModuleNotFoundError():
            return f"This command needs the package {error.name}, which is not installed."
    return f"Failed with {type(error).__name__}: {error}"


def _bad_setting(place: tuple[int | str, ...], message: str) -> str:
    names = [f"ROLECAST_{name}".upper() for name in place[:1]] + [str(name) for name in place[1:]]
    return f"{'.'.join(names) or 'The settings'}: {message.removeprefix('Value error, ').rstrip('.')}."


def _fail(message: str, status: int = 1) -> NoReturn:
    if any(isinstance(handler.formatter, JsonFormatter) for handler in logging.getLogger().handlers):
        logger.error(message)
    elif message:
        typer.echo(f"rolecast: {' '.join(message.split())}", err=True)
    sys.exit(status)
