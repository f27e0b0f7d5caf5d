import type { Command } from "commander";
import { callCommand } from "./call";
import { checkCommand } from "./check";
import { contextCommand } from "./context";
import { digestCommand } from "./digest";
import { exportCommand } from "./export";
import { hookCommand } from "./hook";
import { importCommand } from "./import";
import { initCommand } from "./init";
import { mcpCommand } from "./mcp";
import { mergeNoteCommand } from "./merge-note";
import { nextCommand } from "./next";
import { reconcileCommand } from "./reconcile";
import { runCommand } from "./run";
import { safetyCopyCommand } from "./safety-copy";
import { serveCommand } from "./serve";
import { sessionStartCommand } from "./session-start";
import { syncCommand } from "./sync";
import { trustCommand } from "./trust";
import { validateCommand } from "./validate";
import { workflowCommand } from "./workflow";

/** In the order of `--help`. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  initCommand,
  mcpCommand,
  serveCommand,
  contextCommand,
  digestCommand,
  nextCommand,
  syncCommand,
  validateCommand,
  checkCommand,
  trustCommand,
  reconcileCommand,
  importCommand,
  exportCommand,
  runCommand,
  workflowCommand,
  hookCommand,
  sessionStartCommand,
  callCommand,
  mergeNoteCommand,
  safetyCopyCommand,
];
