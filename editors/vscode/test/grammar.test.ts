// Runs the grammars on the engine that VS Code uses, and holds their words to the parsers'.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const EXTENSION = path.resolve(__dirname, "../..");
const ROOT = path.resolve(EXTENSION, "../..");
const KEYWORD = /^(keyword|storage|support|constant\.language)/;

type Language = "babel" | "b17";
type Token = [text: string, scope: string];

const read = (file: string): string => fs.readFileSync(path.resolve(ROOT, file), "utf8");
const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? "");
const readAll = (folder: string, extension: string): string[] =>
  fs
    .readdirSync(path.join(ROOT, folder))
    .filter((name) => name.endsWith(extension))
    .map((name) => read(path.join(folder, name)));

const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar: (scope) => {
    const file = path.join(EXTENSION, `syntaxes/${scope.replace("source.", "")}.tmLanguage.json`);
    return Promise.resolve(textmate.parseRawGrammar(read(file), file));
  },
});

/** The tokens that have a scope, each with its innermost one. */
async function tokenise(language: Language, text: string): Promise<Token[]> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  const found: Token[] = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      const scope = scopes.slice(1).at(-1)?.replace(`.${language}`, "");
      if (scope) found.push([line.slice(startIndex, endIndex).trim(), scope]);
    }
  }
  return found;
}

async function keywordsIn(language: Language, text: string): Promise<string[]> {
  const tokens = await tokenise(language, text);
  return tokens.filter(([, scope]) => KEYWORD.test(scope)).map(([word]) => word);
}

const RESERVED = captures(read("kit/include/b17/kit/infix_keywords.hpp"), /"([a-z]+)"/g);

void test("the words that are keywords anywhere are exactly the reserved ones", async () => {
  const grammar = read(path.join(EXTENSION, "syntaxes/babel.tmLanguage.json"));
  const words = new Set([...RESERVED, ...captures(grammar, /([a-z]{2,})/g)]);
  const found = await keywordsIn("babel", [...words].join(";\n"));
  assert.ok(RESERVED.length > 20);
  assert.deepEqual(found.sort(), [...RESERVED, "bool", "int"].sort());
});

void test("the other words are keywords only in their places", async () => {
  const program = `module m purpose "p" invariants "i" failures "f";
    use std.io;
    pub opaque data T(x: A);
    const N: A = 1;
    extern spec f() panics p cost 1 effects io;
    pure fn
    def g { assert p by {} }
    lemma h() {}`;
  const words = (await keywordsIn("babel", program)).filter(
    (word) => /\w/.test(word) && !RESERVED.includes(word),
  );
  const expected =
    "module purpose invariants failures use pub opaque data const extern spec panics cost effects" +
    " pure def by lemma";
  assert.equal(words.join(" "), expected);
  const parser = readAll("plugins/parser-infix/grammar", "pp").join("");
  for (const word of words) assert.ok(parser.includes(`"${word}"`), word);
  assert.deepEqual(await keywordsIn("babel", "f(data, cost, spec.by, r#for, format)"), []);
  assert.deepEqual(await keywordsIn("babel", "cost in data"), ["in"]);
});

void test("literals and comments hide keywords", async () => {
  assert.deepEqual(await tokenise("babel", `'"' "if\\n//" 0xf_f // "while\n"open\nif`), [
    [`'"'`, "constant.character"],
    ['"', "string.quoted.double"],
    ["if", "string.quoted.double"],
    ["\\n", "constant.character.escape"],
    ["//", "string.quoted.double"],
    ['"', "string.quoted.double"],
    ["0xf_f", "constant.numeric"],
    ['// "while', "comment.line.double-slash"],
    ['"', "string.quoted.double"],
    ["open", "string.quoted.double"],
    ["if", "keyword.control"],
  ]);
});

void test("each form in the table of kinds is a keyword of the S-expression", async () => {
  const row = /^B17_(?:PIECE|ITEM|TYPE|STATEMENT|EXPRESSION)\(\w+,\s*"([^"_]+)"/gm;
  const heads = captures(read("kernel/include/b17/kinds.def"), row);
  assert.ok(heads.length > 100);
  assert.deepEqual(await keywordsIn("b17", heads.map((head) => `(${head} x)`).join("\n")), heads);
  assert.deepEqual(await keywordsIn("b17", "(lengths (setter iffy) cost)"), []);
});

for (const [language, folder] of [
  ["babel", "examples/kv"],
  ["b17", "examples/ledger"],
] as const) {
  void test(`the programs in ${folder} have names, contracts and nothing invalid`, async () => {
    const tokens = await tokenise(language, readAll(folder, `.${language}`).join("\n"));
    const scopes = new Set(tokens.map(([, scope]) => scope));
    assert.ok(scopes.has("entity.name.function") && scopes.has("keyword.other.contract"));
    assert.ok(!scopes.has("invalid.illegal.escape"));
  });
}
