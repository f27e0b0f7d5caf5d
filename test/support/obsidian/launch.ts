import { buildSync } from "esbuild";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { portReuser } from "../ports";

// npm runs scripts in the root, and the benchmark runs this file from a bundle elsewhere.
const ROOT = process.cwd();
const HERE = join(ROOT, "test/support/obsidian");
const NODE_SIDE = join(ROOT, ".scratch/obsidian-node-side.cjs");

export interface ObsidianOptions {
  /** No Node, no status bar, and an adapter that is not a `FileSystemAdapter`. */
  phone?: boolean;
  /** A desktop after `app.emulateMobile(true)`: still the desktop app, but Node's modules are null. */
  emulateMobile?: boolean;
  /** Folders are watched as on macOS: see `FsEvents`. */
  mac?: boolean;
  /** The delay in ms before the file list notices another program's edit, and the metadata cache any edit. */
  lag?: number;
  /** The plugin is compiled from text with no cache, as in Obsidian. For timing its start. */
  usesEval?: boolean;
}

export function buildStandIn() {
  const entryPoints = [join(HERE, "page/boot.ts")];
  buildSync({ entryPoints, outfile: join(ROOT, ".scratch/obsidian.js"), bundle: true, format: "esm", keepNames: true });
  // As one CommonJS file, it starts in half the time.
  buildSync({ entryPoints: [join(HERE, "node-side.mjs")], outfile: NODE_SIDE, bundle: true, platform: "node" });
}

const withReusedPort = portReuser();

async function startNodeSide(vault: string, platform: string, port = "0") {
  const { PATH, XDG_CONFIG_HOME, XDG_DATA_HOME, ARCHITECT_SAFETY_COPY } = process.env;
  const child = spawn(process.execPath, [NODE_SIDE, vault, ROOT, platform, port], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { PATH, XDG_CONFIG_HOME, XDG_DATA_HOME, ARCHITECT_SAFETY_COPY },
  });
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error("The stand-in's Node side ended without printing its address");
  return { child, url: url as string };
}

/** The built plugin in a stand-in for Obsidian, over a real folder, until `page` closes. */
export async function startObsidian(vault: string, page: Page, options: ObsidianOptions = {}) {
  const { phone, emulateMobile, mac, usesEval, lag = 120 } = options;
  const { child, url } = await withReusedPort((port) => startNodeSide(vault, mac ? "darwin" : process.platform, port));
  page.on("close", () => child.kill());
  const ready = () => page.waitForFunction(() => window.app?.workspace.layoutReady);
  await page.goto(
    `${url}?lag=${lag}${usesEval ? "&eval" : ""}${phone ? "&phone" : ""}${phone || emulateMobile ? "&mobile" : ""}`,
  );
  await ready();

  /** Runs one of the plugin's commands. Returns false if it is not on offer. */
  const command = (id: string) => page.evaluate((id) => window.app.commands.execute(`vault-architect:${id}`), id);
  return {
    page,
    /** The process that takes the lock for the plugin. */
    pid: child.pid!,
    command,
    async open(type: string) {
      await command(`open-${type}`);
      const view = page.locator(`.workspace-leaf .va-leaf > .va-view.va-${type}`);
      await view.waitFor();
      return view;
    },
    async openNote(path: string) {
      await page.waitForFunction((path) => window.app.vault.getFileByPath(path) !== null, path);
      await page.evaluate((path) => window.app.workspace.openLinkText(path, ""), path);
    },
    async restart() {
      await page.reload();
      await ready();
    },
  };
}

export type Obsidian = Awaited<ReturnType<typeof startObsidian>>;
