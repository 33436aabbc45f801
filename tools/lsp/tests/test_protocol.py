"""The lifecycle, bad messages, and the ways of writing text and positions."""

import os

from lsp_client import Client, position_of, with_edits
from served import B17C, InFolder, Served, module


class Lifecycle(InFolder):
    def test_each_phase_refuses_what_is_out_of_turn(self) -> None:
        client = Client(B17C, self.folder)
        client.open("app.babel")
        self.assertEqual(client.ask("hover", "app.babel")["code"], -32002)
        client.start()
        self.assertEqual(client.request("initialize", {})["error"]["code"], -32600)
        self.assertIsNone(client.request("shutdown", None)["result"])
        self.assertEqual(client.ask("hover", "app.babel")["code"], -32600)
        self.assertEqual(client.published, {})
        self.assertEqual(client.leave(), 0)

    def test_exit_with_no_shutdown_fails(self) -> None:
        self.assertEqual(Client(B17C, self.folder).leave(), 1)


class Messages(Served):
    def test_a_malformed_one_gets_an_error_and_the_server_goes_on(self) -> None:
        client = self.client
        for body, code in [(b"{", -32700), (b"\xff", -32700), (b"[]", -32600), (b"7", -32600)]:
            client.send_bytes(body)
            self.assertEqual(client.response()["error"]["code"], code)
        client.input.write(b"Content-Type: text\r\n\r\n")
        client.input.flush()
        self.assertEqual(client.response()["error"]["code"], -32700)
        self.assertEqual(client.request("$/other", {})["error"]["code"], -32601)
        self.assertEqual(client.request("textDocument/hover", {})["error"]["code"], -32602)

        client.open("app.babel")
        before = {"line": -1, "character": 0}
        self.assertEqual(client.ask("hover", "app.babel", position=before)["code"], -32602)
        document = {"uri": client.uri("app.babel"), "version": 2}
        changes = [{"text": "half applied"}, 7]
        client.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": changes}
        )
        client.notify("$/cancelRequest", {"id": 999})
        self.assertIn("side: i64", self.hover("app.babel", "side"))

    def test_a_cancelled_request_is_still_answered(self) -> None:
        self.client.open("app.babel")
        symbols = {"method": "workspace/symbol", "params": {"query": ""}}
        cancel = {"method": "$/cancelRequest", "params": {"id": "b"}}
        self.client.send({"id": "a", **symbols}, {"id": "b", **symbols}, cancel)
        self.assertEqual(len(self.client.response()["result"]), 4)
        second = self.client.response()
        self.assertEqual(second["id"], "b")
        self.assertTrue("result" in second or second["error"]["code"] == -32800)

    def test_positions_count_utf16_with_crlf_and_a_mark(self) -> None:
        items = 'fn f() -> i64 {\n  let s = "😀é"; return  missing;\n}'
        text = "\ufeff" + module(items).replace("\n", "\r\n")
        self.client.open("test.babel", text)
        (error,) = self.client.diagnostics("test.babel")
        self.assertEqual(error["range"]["start"], position_of(text, text.index("missing")))
        self.client.replace("test.babel", "missing", "1")
        self.client.replace("test.babel", "A test", "😀")
        self.assertEqual(self.codes("test.babel"), [])
        edits = self.client.ask("formatting", "test.babel")
        laid_out = with_edits(self.client.texts["test.babel"], edits)
        self.assertRegex(laid_out, '^\ufeffmodule test\\s+purpose "😀.";\r\n')
        self.assertTrue(laid_out.endswith("return 1;\r\n}\r\n"), laid_out)

    def test_a_buffer_needs_no_file_and_closing_clears_it(self) -> None:
        item = {"uri": "untitled:1", "languageId": "babel", "version": 1, "text": "module"}
        self.client.notify("textDocument/didOpen", {"textDocument": item})
        self.assertEqual(self.client.receive()["params"]["diagnostics"][0]["code"], "E-PARSE-001")
        self.client.notify("textDocument/didClose", {"textDocument": item})
        self.client.request("workspace/symbol", {"query": ""})
        self.assertEqual(self.client.published["untitled:1"]["diagnostics"], [])

    def test_a_bad_manifest_is_an_error_of_its_modules(self) -> None:
        self.client.open("util.babel")
        self.assertEqual(self.client.verdicts("util.babel"), {"larger": "proved"})
        (self.folder / "b17.yaml").write_text("modules: 7")
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertIn("a: i64", self.hover("util.babel", "a > b"))
        self.assertIn("b17.yaml", self.client.diagnostics("util.babel")[0]["message"])

    def test_edits_leave_memory_flat(self) -> None:
        self.client.open("app.babel")
        sizes = []
        for number in range(60):
            self.client.replace("app.babel", f"return {number};", f"return {number + 1};")
            self.client.diagnostics("app.babel")
            sizes.append(self.client.resident_megabytes())
            if number == 0:
                self.client.verdicts("app.babel")
        # A sanitizer holds on to freed memory, and looks for leaks itself.
        if not {"ASAN_OPTIONS", "TSAN_OPTIONS"} & set(os.environ):
            self.assertLess(sizes[-1] - sizes[20], 2)
