"""`softchef serve`: the contest's endpoint, the JSON API and the page."""

import os
import re
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Annotated
from urllib.parse import quote

import typer

from softchef.commands import options
from softchef.commands.status import exit_on_error, say

TOKEN_VARIABLE = "SOFTCHEF_TOKEN"
SHORTEST_TOKEN = 16

_MOST_WORKERS = 4
_SECONDS_TO_STOP = 10


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help="The name under which a proxy offers the server. Repeatable."),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=256, help="Processes; one a core by default, up to 4."),
    ] = None,
    have: options.Have = None,
    rules: options.Rules = "default",
    library: options.Library = None,
    ontology: options.Ontologies = None,
    no_bundled_ontology: options.NoBundledOntology = False,
) -> None:
    """Serve the page, the contest's endpoint and a JSON API.

    \b
    softchef serve
    curl 'http://127.0.0.1:8000/ccc?d=Apple%20juice|Gin&u=Mint'
    softchef serve --library ccc_cocktails.xml --have limited-list.txt

    The page is at / and the API is described at /docs. Users and writing need a token: SOFTCHEF_TOKEN, or
    else a new one. The link that is printed at the start carries it.
    """
    import uvicorn

    from caselib.lines.typed import require_food
    from softchef.server import limits, tasks
    from softchef.server.app import create_app
    from softchef.server.guard import Access
    from softchef.server.kitchen import Setup
    from softchef.workers import worker_count

    # A proxy's name may be given as its whole address.
    names = tuple(re.sub(r"^\w+://|[:/].*", "", each) for each in name or ())
    given = _given_token()
    access = Access(host, names, given) if given else Access(host, names)
    with _bound(host, port) as listener:
        with exit_on_error():
            setup = Setup(tuple(library or ()), tuple(ontology or ()), not no_bundled_ontology, rules)
            # Bad files are reported here, and the caches are filled once for all the workers.
            chef = setup.chef()
            setup = replace(setup, have=options.option_query(chef, None, None, have, None, None).have)
            for food in setup.have or ():
                require_food(food, chef.reasoner.base.ontology)
            tasks.warm_up(chef)
        workers = min(worker_count(), _MOST_WORKERS) if workers is None else workers
        del chef
        config = uvicorn.Config(
            create_app(setup, access, workers),
            log_level="warning",
            # Addresses hold people's names and allergies.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            h11_max_incomplete_event_size=4 * limits.ADDRESS_BYTES,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        # A client that comes before the workers are up waits for them.
        listener.listen(config.backlog)
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}/"
        say(f"serving {address} (Ctrl-C stops)")
        # A token that was given outlives this server, and so is kept out of logs.
        secret = quote(access.token, safe="") if sys.stderr.isatty() or not given else f"${TOKEN_VARIABLE}"
        # A browser sends no server what follows the #, so no proxy can log it.
        say(f"open this link, whose token unlocks the users: {_outside(name, address)}#token={secret}")
        server = uvicorn.Server(config)
        with suppress(KeyboardInterrupt):
            server.run([listener])
    raise typer.Exit(0 if server.started else 1)


def _outside(names: list[str] | None, address: str) -> str:
    """Where a browser finds the server: at its proxy's first name, if it has one."""
    if not names:
        return address
    return f"{'' if '://' in names[0] else 'https://'}{names[0].rstrip('/')}/"


def _given_token() -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if token and not (len(token) >= SHORTEST_TOKEN and token.isascii() and token.isprintable()):
        raise typer.BadParameter(f"{TOKEN_VARIABLE} needs {SHORTEST_TOKEN} or more ASCII characters")
    return token


def _bound(host: str, port: int) -> socket.socket:
    """Bound before anything is loaded, so that a port in use is reported at once."""
    try:
        # With its protocol stated, asyncio sends small answers without the 40 ms of Nagle's algorithm.
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP
        )[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise typer.BadParameter(f"cannot listen on {host}, port {port} ({error}); give another") from error
    return listener
