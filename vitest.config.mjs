import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const TEST_FILES = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .map((path) => `test/${path.replaceAll("\\", "/")}`);

/** A test file's project follows from what it uses, so a new file needs no entry here. */
function projectOf(path) {
  const source = readFileSync(path, "utf8");
  if (/\b(?:view-hosts|obsidianOn|launchChromium)\b/.test(source)) return "browser";
  return /\bvi\.(?:mock|doMock|hoisted)\(/.test(source) ? "mocked" : "node";
}

const project = (name, options = {}) => ({
  test: {
    name,
    include: TEST_FILES.filter((path) => projectOf(path) === name),
    // A worker imports src/ once for all of its files, so a test must restore any global that it changes.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    ...options,
  },
});

const BROWSER = {
  globalSetup: "test/support/prepare-browser.ts",
  // Each step has a time limit of its own. This one only has to outlast a long test on a busy machine.
  testTimeout: 180_000,
};

/** A file that replaces a module needs a worker of its own. */
const USUAL_PROJECTS = [project("browser", BROWSER), project("mocked", { isolate: true }), project("node")];

/** What `npm test` leaves out. */
const PROJECTS_BY_MODE = {
  screenshots: [project("browser", { ...BROWSER, include: ["test/docs/screenshots.ts"] })],
  claude: [project("claude", { include: ["test/claude/*.e2e.ts"] })],
};

export default defineConfig(({ mode }) => {
  const projects = PROJECTS_BY_MODE[mode] ?? USUAL_PROJECTS;
  return {
    test: {
      globalSetup: "test/support/build.ts",
      // Tests often wait for another process, so two workers more than there are cores keep the cores busy.
      maxWorkers: Math.min(availableParallelism() + 2, 8),
      // Projects don't inherit `--mode long`, which test/support/test-size.ts reads.
      projects: projects.map((each) => ({ ...each, mode })),
    },
  };
});
