"""A small client of `b17c lsp`, for its tests and its benchmark."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "workspace": {"codeLens": {"refreshSupport": True}},
}


def position_of(text: str, index: int) -> Json:
    lines = text[:index].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def with_edits(text: str, edits: list[Json]) -> str:
    def index(position: Json) -> int:
        return next(at for at in range(len(text) + 1) if position_of(text, at) == position)

    splices = [(index(e["range"]["start"]), index(e["range"]["end"]), e["newText"]) for e in edits]
    for begin, end, new in sorted(splices, reverse=True):
        text = text[:begin] + new + text[end:]
    return text


class Client:
    """Files are named from `folder`, and places in them by the text that starts there."""

    def __init__(self, b17c: Path, folder: Path, *flags: str) -> None:
        self.folder = folder.resolve()
        self.process = subprocess.Popen(
            [b17c, "lsp", *flags], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}  # the latest, by URI
        self.requests = 0
        self.refreshes = 0

    def send_bytes(self, *bodies: bytes) -> None:
        self.input.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))
        self.input.flush()

    def send(self, *messages: Json) -> None:
        self.send_bytes(*(json.dumps({"jsonrpc": "2.0", **each}).encode() for each in messages))

    def receive(self) -> Json:
        header = self.output.readline()
        if not header:
            raise EOFError("the server has ended")
        self.output.readline()
        message = json.loads(self.output.read(int(header.split(b":")[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif "method" in message and "id" in message:
            self.refreshes += 1
            self.send({"id": message["id"], "result": None})
        return message

    def response(self) -> Json:
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method: str, params: Json) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Json) -> Json:
        """Gives the whole response."""
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        return self.response()

    def start(self, **more: Json) -> None:
        self.request("initialize", {"capabilities": CAPABILITIES, **more})
        self.notify("initialized", {})

    def finish(self) -> int:
        self.request("shutdown", None)
        return self.leave()

    def leave(self) -> int:
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def open(self, name: str, text: str | None = None) -> None:
        self.texts[name] = (self.folder / name).read_text() if text is None else text
        self.versions[name] = 1
        item = {"languageId": name.rpartition(".")[2], "version": 1, "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": {"uri": self.uri(name), **item}})

    def replace(self, name: str, old: str, new: str) -> None:
        text = self.texts[name]
        at = text.index(old)
        extent = {"start": position_of(text, at), "end": position_of(text, at + len(old))}
        self.texts[name] = text.replace(old, new, 1)
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        changes = [{"range": extent, "text": new}]
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def save(self, name: str) -> None:
        saved = {"textDocument": {"uri": self.uri(name)}, "text": self.texts[name]}
        self.notify("textDocument/didSave", saved)

    def ask(self, method: str, name: str, at: str = "", **more: Json) -> Json:
        """Gives the result, or else the error. A `$` in `at` marks the cursor."""
        text = self.texts[name]
        position = position_of(text, text.index(at.replace("$", "")) + max(at.find("$"), 0))
        params = {
            "textDocument": {"uri": self.uri(name)},
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"includeDeclaration": True, "diagnostics": []},
        }
        response = self.request(f"textDocument/{method}", {**params, **more})
        return response["result"] if "result" in response else response["error"]

    def diagnostics(self, name: str) -> list[Json]:
        """Waits for those of the text as it now is."""
        while self.published.get(self.uri(name), {}).get("version") != self.versions[name]:
            self.receive()
        return list(self.published[self.uri(name)]["diagnostics"])

    def lenses(self, name: str) -> dict[str, str]:
        """The titles, by the name that each stands on."""
        lines = self.texts[name].split("\n")
        titles = {}
        for lens in self.ask("codeLens", name):
            start, end = lens["range"]["start"], lens["range"]["end"]
            item = lines[start["line"]][start["character"]:end["character"]]
            titles[item] = lens["command"]["title"]
        return titles

    def until(self, is_done: Callable[[], object]) -> None:
        """Tries again after each step of the proofs."""
        while True:
            seen = self.refreshes
            if is_done():
                return
            while self.refreshes == seen:
                self.receive()

    def verdicts(self, name: str) -> dict[str, str]:
        """Waits until every item has one."""
        self.until(lambda: not any("proving" in title for title in self.lenses(name).values()))
        return {item: title.split(" · ")[0] for item, title in self.lenses(name).items()}

    def resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1000
