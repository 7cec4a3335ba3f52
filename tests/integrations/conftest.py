import threading
import time
from contextlib import ExitStack
from email.message import EmailMessage

import httpx2
import pytest
import uvicorn

from bartner_hf.integrations.server.app import create_app
from tests.answers.conftest import closed  # noqa: F401
from tests.open.conftest import ner, recipe, run  # noqa: F401


@pytest.fixture
def mail():
    message = EmailMessage()
    message["From"], message["Subject"] = "anna@mail.example", "Off to Bern"
    message.set_content("knee pain in Oslo", cte="base64")
    message.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="photo.png")
    return message.as_bytes()


@pytest.fixture
def serve():
    """Starts a server on a free port of loopback, and gives a client of it."""
    with ExitStack() as stack:

        def start(pipeline, **options):
            server = uvicorn.Server(uvicorn.Config(create_app(pipeline, **options), port=0, log_config=None))
            (thread := threading.Thread(target=server.run)).start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            port = server.servers[0].sockets[0].getsockname()[1]
            return stack.enter_context(httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False))

        yield start
