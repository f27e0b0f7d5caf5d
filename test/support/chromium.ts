import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The headless shell comes first: it has no window or toolbar to build for each test, and so is much faster. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "google-chrome", "google-chrome-stable", "chromium-browser"];

function installed() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [
    process.env.CHROME_PATH ?? "",
    ...onPath,
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

/** Finds Chromium or Chrome, or installs one. It throws rather than let the browser tests be skipped. */
export function findChromium() {
  const succeeds = (command: string, ...args: string[]) =>
    spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } })
      .status === 0;
  if (!installed() && process.getuid?.() === 0 && succeeds("apt-get", "update", "-qq")) {
    // Not every distribution has the headless shell.
    PROGRAMS.slice(0, 2).some((name) => succeeds("apt-get", "install", "-y", "-qq", name, "fonts-liberation"));
  }
  if (!installed()) succeeds(process.execPath, "node_modules/playwright-core/cli.js", "install", "chromium");
  const path = installed();
  if (!path)
    throw new Error("No Chromium or Chrome was found, and none could be installed. Install one, or set CHROME_PATH.");
  return path;
}

interface Tuning {
  switches?: string[];
  features?: string[];
  v8Flags?: string[];
}

export function launchChromium({ switches = [], features = [], v8Flags = [] }: Tuning = {}) {
  const args = [
    ...["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    // obsidian/page/sync-channel.ts needs shared memory, and a function of V8's own.
    `--enable-features=${["SharedArrayBuffer", ...features].join()}`,
    `--js-flags=${["--allow-natives-syntax", ...v8Flags].join(" ")}`,
    ...switches,
  ];
  // Playwright's handler would keep this process from ending. Chromium ends anyway when its pipe closes.
  return chromium.launch({ executablePath: findChromium(), args, handleSIGTERM: false });
}
