import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { hooks as PLUGIN_HOOKS } from "../../../claude-plugin/hooks/hooks.json";
import { HOOK_TOOL } from "../../operations/hooks/hook";
import { BRIDGE_COPY } from "../../repository/bridge-command";
import { safePath } from "../../repository/symlinks";
import { SERVER_NAME } from "./mcp-server";
import { readJson, writeJson } from "./settings-files";

export const CLAUDE_SETTINGS_FILE = ".claude/settings.json";

type Handler = Record<string, unknown>;
type Groups = { hooks?: Handler[] }[];

/** A command that runs nothing but our `hook`, or `session-start`, which was the hook of release 0.1.0. */
const OUR_COMMAND = /^[^;&|]*vault-architect(?:\.cjs)?["']? (?:hook|session-start(?: --continued)?)$/;

/** Reads Claude Code's settings, and returns the step that replaces our hooks there and keeps all others. */
export function hooksStep(code: string): () => string[] {
  const file = safePath(join(code, CLAUDE_SETTINGS_FILE), code);
  const groups = z.array(z.object({ hooks: z.array(z.record(z.string(), z.unknown())).optional() }));
  const settings = readJson(file, z.object({ hooks: z.record(z.string(), groups).optional() })) ?? {};

  return () => {
    const hooks: Record<string, Groups> = { ...settings.hooks };
    for (const [event, ours] of Object.entries(hooksFor(`node "\${CLAUDE_PROJECT_DIR}/${BRIDGE_COPY}" hook`))) {
      if (!isDeepStrictEqual(only(isOurs, hooks[event]), ours))
        hooks[event] = [...only((handler) => !isOurs(handler), hooks[event]), ...ours];
    }
    if (isDeepStrictEqual(hooks, settings.hooks)) return [];
    writeJson(file, { ...settings, hooks });
    return [`Set up Claude Code's hooks in ${file}`];
  };
}

/** The settings file that turns off all of Claude Code's hooks, if one does. The first that has the setting decides. */
export function fileDisablingHooks(code: string): string | undefined {
  const userFolder = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  const inProject = [".claude/settings.local.json", CLAUDE_SETTINGS_FILE].map((file) => join(code, file));
  for (const file of [...inProject, join(userFolder, "settings.json")]) {
    try {
      const isDisabled = readJson(file, z.object({ disableAllHooks: z.boolean().optional() }))?.disableAllHooks;
      if (isDisabled !== undefined) return isDisabled ? file : undefined;
    } catch {
      // A file that `init` doesn't write is no reason for it to fail.
    }
  }
  return undefined;
}

/** The plugin's hooks by event, changed to use the server named architect, and this `hook` command. */
export function hooksFor(command: string): Record<string, Groups> {
  const changed = (handler: Handler): Handler =>
    handler.type === "mcp_tool" ? { ...handler, server: SERVER_NAME } : { ...handler, command };
  return Object.fromEntries(
    Object.entries<Groups>(PLUGIN_HOOKS).map(([event, groups]) => [
      event,
      groups.map((group) => ({ ...group, hooks: group.hooks?.map(changed) })),
    ]),
  );
}

function isOurs({ server, tool, command }: Handler): boolean {
  return (server === SERVER_NAME && tool === HOOK_TOOL) || OUR_COMMAND.test(String(command));
}

/** Leaves out the groups that then have no handler. */
function only(keep: (handler: Handler) => boolean, groups: Groups = []): Groups {
  return groups.flatMap((group) => {
    const hooks = group.hooks?.filter(keep) ?? [];
    return hooks.length > 0 ? { ...group, hooks } : [];
  });
}
