import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";

import { checkServer, serverCommand } from "../src/command";

interface Manifest {
  contributes: { configuration: { properties: Record<string, { scope: string }> } };
}

void test("a workspace can't choose the program that runs", () => {
  const text = fs.readFileSync(path.resolve(__dirname, "../../package.json"), "utf8");
  const { properties } = (JSON.parse(text) as Manifest).contributes.configuration;
  assert.equal(properties["b17c.path"]?.scope, "machine");
  assert.throws(() => serverCommand("./b17c"), /neither an absolute path/);
  assert.throws(() => serverCommand("build/bin/b17c"), /neither an absolute path/);
});

void test("the setting is a name or an absolute path", () => {
  assert.equal(serverCommand(undefined), "b17c");
  assert.equal(serverCommand("b17c-next"), "b17c-next");
  assert.equal(serverCommand("/opt/b 17/b17c"), "/opt/b 17/b17c");
  assert.ok(path.isAbsolute(serverCommand("~/bin/b17c")));
});

void test("a program that can't serve is refused with the cause", async () => {
  await assert.rejects(checkServer("b17c-absent"), /b17c-absent is not on VS Code's PATH/);
  await assert.rejects(checkServer(path.join(__dirname, "b17c")), /b17c does not exist/);
  await assert.rejects(checkServer(__dirname), /is not an executable file/);
  await assert.rejects(checkServer("sh"), /sh lsp failed \(.*lsp.*\)$/);
  await assert.doesNotReject(checkServer("true"));
});
