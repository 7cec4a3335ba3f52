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
    # asyncio turns off the delay of small packets only on a socket that names its protocol.
    with socket.socket(socket.AF_INET6 if is_ipv6 else socket.AF_INET, proto=socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except OSError as error:
            raise BartNerError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
        # OpenMP keeps a team for each living thread that has run torch, and with two teams both sleep between products.
        with ThreadPool(1) as loader:  # unlike an executor, it lets Ctrl-C end a long download
            app = loader.apply(make_app)
        # The access log would hold addresses, and a client may put text in one.
        server = uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="warning"))
        # uvicorn finishes what it has accepted, and then calls this handler. The usual one would kill the process.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        listener.listen()
        print(f"serving on http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}", file=sys.stderr)
        server.run([listener])
