import * as os from "node:os";
import * as path from "node:path";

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
