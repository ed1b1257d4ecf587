"""`silentsix serve`: the game in the browser."""

import logging
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from silentsix.server import addresses
from silentsix.server.options import DEFAULT_PORT, EVERY_INTERFACE, Options


def _web_address(text: str | None) -> str | None:
    if text is None:
        return None
    try:
        parts = urlsplit(text)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or parts.query or parts.fragment:
        raise typer.BadParameter("give a whole address, such as https://games.example.org/six/")
    return text.rstrip("/") + "/"


def serve(
    host: Annotated[
        str, typer.Option(help="Address to listen on. 127.0.0.1 keeps the game to this machine.")
    ] = EVERY_INTERFACE,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="Port to listen on.",
            show_default=f"{DEFAULT_PORT}, or the next free one",
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Folder for saved games.", show_default="your data folder")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(callback=_web_address, help="Address to put in invitations.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
) -> None:
    """Serve the game, and open it in the browser."""
    from platformdirs import user_data_path

    from silentsix.server.database import StartError
    from silentsix.server.run import run

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    folder = data.expanduser() if data else user_data_path("silentsix", appauthor=False)
    options = Options(data=folder, host=host, port=port, public_url=public_url)
    try:
        run(options, lambda listening: _welcome(listening, browser=browser))
    except StartError as error:
        typer.secho(str(error), fg="red", err=True)
        raise typer.Exit(1) from None
    typer.echo("\nStopped. Every game is saved.")


def greeting(options: Options, others: list[addresses.Address]) -> list[str]:
    lines = [f"Silent Six is ready: {typer.style(addresses.own_url(options), bold=True)}"]
    if options.public_url:
        lines.append(f"Invitations point to {options.public_url}")
    if addresses.is_loopback(options.host):
        lines.append("It listens on this machine only.")
    else:
        where = f", at {others[0].url}" if others and not options.public_url else "."
        lines.append(f"Phones and tablets on your network can reach it too{where}")
        lines.append("To keep it to this machine, start it with --host 127.0.0.1")
    return [*lines, f"Games are saved in {options.data}. Press Ctrl-C to stop."]


def _welcome(options: Options, *, browser: bool) -> None:
    typer.echo("\n".join(greeting(options, addresses.for_others(options))))
    if browser:
        # Some browsers hold on to whoever opens them.
        url = addresses.own_url(options)
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
