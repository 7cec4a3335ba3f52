"""What Prometheus is told. No label's value comes from a request."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        self.requests = Counter("bartner_requests", "Requests answered.", ["route", "status"], registry=registry)
        self.seconds = Histogram("bartner_request_seconds", "Time to the answer.", ["route"], registry=registry)
        sizes = [2**power for power in range(11)]
        self.batches = Histogram("bartner_batch_texts", "Texts in a model call.", buckets=sizes, registry=registry)
        self.queue = Gauge("bartner_queue_requests", "Requests that wait for the model.", registry=registry)

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def measured(scope: Scope, receive: Receive, send: Send) -> None:
            began = time.perf_counter()

            async def counted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    route = getattr(scope.get("route"), "path", "other")
                    self.requests.labels(route, message["status"]).inc()
                    self.seconds.labels(route).observe(time.perf_counter() - began)
                await send(message)

            await app(scope, receive, counted)

        return measured
