// Starts `b17c lsp`. All that the editor then shows of a program comes from that server.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { checkServer, serverCommand } from "./command";

const SETTING = "b17c.path";

// One log for all the servers, or each that failed would leave its own behind.
const outputChannel = vscode.window.createOutputChannel("Babel-17");
let client: LanguageClient | undefined;
// Starts and stops take turns, so that two quick changes can't leave two servers.
let lastTurn: Promise<void> = Promise.resolve();

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}

async function start(): Promise<void> {
  if (!vscode.workspace.isTrusted) return;
  const command = serverCommand(vscode.workspace.getConfiguration().get(SETTING));
  await checkServer(command);
  client = new LanguageClient(
    "b17c",
    "Babel-17",
    { command, args: ["lsp"] },
    {
      outputChannel,
      documentSelector: ["babel", "b17"].flatMap((language) =>
        ["file", "untitled"].map((scheme) => ({ language, scheme })),
      ),
    },
  );
  await client.start();
}

async function offerSettings(error: unknown): Promise<void> {
  const cause = error instanceof Error ? error.message : String(error);
  const message = `Babel-17 can't start: ${cause}. Set ${SETTING} to the absolute path of b17c.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    // Over SSH or in WSL, a setting of the machine is not among the user's settings.
    const page = vscode.env.remoteName ? "openRemoteSettings" : "openSettings";
    await vscode.commands.executeCommand(`workbench.action.${page}`, { query: SETTING });
  }
}

function restart(): Promise<void> {
  lastTurn = lastTurn
    .then(stop)
    .then(start)
    .catch((error: unknown) => void offerSettings(error));
  return lastTurn;
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.commands.registerCommand("b17c.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) void restart();
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return lastTurn.then(stop);
}
