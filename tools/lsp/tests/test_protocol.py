"""The lifecycle, bad messages, and the ways of writing text and positions."""

import os

from lsp_client import Client, position_of, with_edits
from served import B17C, UTIL, InFolder, Served, module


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

    def test_the_clients_abilities_and_folder_are_heeded(self) -> None:
        client = Client(B17C, self.folder)
        abilities = {"workspace": {"workspaceEdit": {"documentChanges": True}}}
        client.start(capabilities=abilities, rootUri=client.uri(""))
        (point,) = client.request("workspace/symbol", {"query": "poi"})["result"]
        self.assertEqual((point["name"], point["kind"]), ("Point", 5))
        client.open("app.babel")
        client.replace("app.babel", "return 0", "return 1 - 1")
        edits = client.ask("rename", "app.babel", "larger", newName="most")["documentChanges"]
        versions = {each["textDocument"]["uri"]: each["textDocument"]["version"] for each in edits}
        self.assertEqual(versions, {client.uri("util.babel"): None, client.uri("app.babel"): 2})
        self.assertEqual(client.finish(), 0)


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

    def assert_lost_until_saved(self) -> None:
        client = self.client
        while (message := client.receive()).get("method") != "window/showMessage":
            pass
        self.assertIn("util.babel", message["params"]["message"])
        client.open("app.babel")
        self.assertIn("unchecked", client.lenses("app.babel")["widest"])
        self.assertEqual(client.ask("formatting", "util.babel")["code"], -32803)
        self.assertEqual(client.ask("rename", "app.babel", "larger", newName="m")["code"], -32803)
        client.save("util.babel")
        self.assertIn("rests on", client.verdicts("app.babel")["widest"])

    def test_an_invalid_change_withdraws_verdicts_and_edits(self) -> None:
        self.client.open("util.babel")
        self.client.texts["util.babel"] = UTIL.replace("return b", "return 0")
        document = {"uri": self.client.uri("util.babel"), "version": 2}
        self.client.notify("textDocument/didChange", {"textDocument": document})
        self.assert_lost_until_saved()

    def test_so_does_a_change_that_cannot_be_read(self) -> None:
        self.client.open("util.babel")
        self.client.replace("util.babel", "two", "\ud83d")
        self.client.texts["util.babel"] = UTIL
        self.client.replace("util.babel", "return b", "return 0")
        self.assert_lost_until_saved()

    def test_a_closed_file_gets_the_errors_that_an_edit_causes(self) -> None:
        client = self.client

        def await_codes(codes: list[str]) -> None:
            while True:
                published = client.published.get(client.uri("app.babel"))
                if published and [each["code"] for each in published["diagnostics"]] == codes:
                    return
                client.receive()

        client.open("util.babel")
        client.replace("util.babel", "x: i64", "w: i64")
        await_codes(["E-TYPE-001"])
        client.replace("util.babel", "w: i64", "x: i64")
        await_codes([])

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
        self.assertEqual(self.client.verdicts("util.babel")["larger"], "proved")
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
