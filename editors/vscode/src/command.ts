import { execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

const PATIENCE_MS = 60_000;

/**
 * The program that the setting `b17c.path` names. The server starts in the workspace's folder, so
 * a relative path is refused: it would let the workspace choose what runs.
 */
export function serverCommand(setting: unknown): string {
  if (typeof setting !== "string" || setting === "") return "b17c";
  if (setting.startsWith("~/")) return path.join(os.homedir(), setting.slice(2));
  if (path.isAbsolute(setting) || path.basename(setting) === setting) return setting;
  throw new Error(`${setting} is neither an absolute path nor a name on PATH`);
}

/**
 * Rejects, with the cause, unless the program runs and has the command `lsp`. Left to find that
 * out, the language client shows several messages, none of which says what to do.
 */
export async function checkServer(command: string): Promise<void> {
  try {
    await promisify(execFile)(command, ["lsp", "--help"], { timeout: PATIENCE_MS });
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    const absence = path.isAbsolute(command) ? "does not exist" : "is not on VS Code's PATH";
    if (code === "ENOENT") throw new Error(`${command} ${absence}`);
    if (code === "EACCES") throw new Error(`${command} is not an executable file`);
    const complaint = stderr?.trim().split("\n")[0];
    throw new Error(`${command} lsp failed${complaint ? ` (${complaint})` : ""}`);
  }
}
