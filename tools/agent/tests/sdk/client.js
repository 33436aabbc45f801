// usage: node client.js B17C
// The SDK checks every message against the protocol's schemas, and reports a bad one to `onerror`.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const wrap = (items) => `(module m (header (purpose "") (invariants "") (failures ""))\n${items})`;
const spec = `(spec size (params (x i64)) (returns (r i64))
  (requires (> x -9)) (ensures (>= r 0)) (effects))`;
const wrong = wrap(`${spec}\n(def size (body (return x)))`);
const endless = wrap(`(spec spin (params) (returns) (effects))
(def spin (body (while true (decreases 0)) (return)))`);

const client = new Client({ name: "b17c-test", version: "1" });
const protocolErrors = [];
client.onerror = (error) => protocolErrors.push(error);
await client.connect(
  new StdioClientTransport({ command: process.argv[2], args: ["serve", "--no-cache"] }),
);
assert.equal(client.getServerVersion().name, "b17c");

const called = new Set();
async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.equal(result.isError, false, result.content[0].text);
  called.add(name);
  return result.content[0].text;
}
const ask = async (name, args) => JSON.parse(await call(name, args));

// One round of an agent's loop.
assert.match(await call("manual", {}), /^# Babel-17 \(B17-1\)/);
const [failure] = await ask("check", { source: wrong, draft: "m", format: "json" });
assert.equal(failure.code, "E-PROOF-POST");
assert.equal((await ask("explain", { code: failure.code })).code, failure.code);
assert.equal((await ask("simulate", { draft: "m", name: "size", args: ["-3"] })).outcome, "contract");
const text = "(if (< x 0) (neg x) x)";
const edits = [{ op: "replace", target: "def size/2.1.1", hash: failure.hash, text }];
assert.match(await call("edit", { draft: "m", edits }), /\nok: 2 goals proved\n$/);
assert.equal(await call("run", { draft: "m", name: "size", args: ["-3"] }), "ok 3\n");
assert.equal((await ask("items", { draft: "m" })).items.length, 2);
assert.equal((await ask("obligations", { draft: "m", name: "size" })).length, 2);
assert.equal((await ask("impact", { draft: "m", changed: wrong })).broken[0].family, "POST");
assert.equal((await ask("search", { draft: "m", query: wrap(spec) })).candidates[0].guarantees, true);
assert.match(await call("doc", { module: "std.map", name: "insert" }), /fn insert</);
const loop = `module loop purpose "A loop."; pub fn idle(n: u8) { for _ in 0..n {} }`;
assert.match(await call("cost", { source: loop, name: "idle" }), /cost n\b/);
assert.deepEqual(called, new Set((await client.listTools()).tools.map((tool) => tool.name)));

const stale = await client.callTool({ name: "edit", arguments: { draft: "m", edits } });
assert.equal(stale.isError, true);
assert.match(stale.content[0].text, /has moved on/);
await assert.rejects(client.callTool({ name: "prove", arguments: {} }), { code: -32602 });
await assert.rejects(call("check", { source: "x".repeat(21 << 20) }), { code: -32600 });

// A call that would never end: pings get through, and the next call runs once it is cancelled.
const stop = new AbortController();
const spinning = client.callTool(
  { name: "run", arguments: { source: endless, name: "spin", fuel: 2 ** 52 } },
  undefined,
  { signal: stop.signal },
);
await client.ping();
stop.abort();
await assert.rejects(spinning);
assert.match(await call("check", { draft: "m" }), /^ok: /);

assert.deepEqual(protocolErrors, []);
await client.close();
console.log("the official client agrees");
