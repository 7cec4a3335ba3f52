"""Runs the application until it is told to stop."""

import signal
import socket
import sys
from collections.abc import Callable
from multiprocessing.pool import ThreadPool

import uvicorn
from fastapi import FastAPI

from ...model.errors import BartNerError


def run_server(make_app: Callable[[], FastAPI], host: str, port: int) -> None:
    """The port is taken before the model is loaded, so that a busy one is told at once."""
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        raise BartNerError(
            f"cannot listen on {host}, port {port}: {str(error.strerror).partition(' (while')[0]}"
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets of its own
        # OpenMP keeps a team for each living thread that has run torch, and with two teams both sleep between products.
        with ThreadPool(1) as loader:  # unlike an executor, it lets Ctrl-C end a long download
            app = loader.apply(make_app)
        server = uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning"))  # an address may hold text
        # uvicorn finishes what it has accepted, and then calls this handler. The usual one would kill the process.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        print(f"serving on http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}", file=sys.stderr)
        server.run([listener])
