"""The few routes of the Hub that an upload uses, on loopback."""

import base64
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hub, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        status, answer = 200, {}
        if self.path == "/api/validate-yaml":
            pass
        elif self.headers["Authorization"] != "Bearer hf_test":
            status, answer = 400, {"error": "Invalid credentials"}
        elif self.path == "/api/repos/create":
            hub.created.append(request := json.loads(body))
            answer = {"url": f"{hub.url}/{request['organization'] or 'me'}/{request['name']}"}
        elif "/preupload/" in self.path:
            files = json.loads(body)["files"]
            answer = {"files": [{"path": f["path"], "uploadMode": "regular", "shouldIgnore": False} for f in files]}
        elif "/commit/" in self.path:
            files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
            hub.commits.append({file["path"]: base64.b64decode(file["content"]) for file in files})
            repository = self.path.removeprefix("/api/models/").split("/commit/")[0]
            answer = {"commitUrl": f"{hub.url}/{repository}/commit/{'0' * 40}", "commitOid": "0" * 40}
        else:
            status = 404
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running():
    with HTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.url, hub.created, hub.commits = f"http://127.0.0.1:{hub.server_port}", [], []
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()
