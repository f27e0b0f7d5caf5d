import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { parse } from "yaml";

/** A note as a person would type it. Values are written as they are given; an array becomes a list. */
export function note(properties: Record<string, unknown>, body = "") {
  const lines = Object.entries(properties).map(([key, value]) =>
    Array.isArray(value) ? `${key}:${value.map((item) => `\n  - ${item}`).join("") || " []"}` : `${key}: ${value}`,
  );
  return `---\n${lines.join("\n")}\n---\n${body}`;
}

export const link = (name: string) => `"[[${name}]]"`;

/** The files of a hand-written project named Shop: each node is `title: properties`, with its text as `body`. */
export function shop(nodes: Record<string, Record<string, unknown>> = {}, project = {}) {
  const files: Record<string, string> = { "Shop/Shop.md": note({ type: "project", architect: 1, ...project }) };
  for (const [title, { body = "", ...properties }] of Object.entries(nodes)) {
    files[`Shop/Nodes/${title}.md`] = note(properties, String(body));
  }
  return files;
}

/** A folder that is removed when the test ends. Its name has a space, as users' folders do. */
export function scratchFolder() {
  const folder = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "architect test-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export class TestVault {
  constructor(readonly path: string) {}

  write(path: string, text: string | Buffer) {
    fs.mkdirSync(dirname(join(this.path, path)), { recursive: true });
    fs.writeFileSync(join(this.path, path), text);
  }

  writeAll(files: Record<string, string | Buffer>) {
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    return this;
  }

  /** Takes a path, or a note's name. */
  read(pathOrName: string) {
    return fs.readFileSync(join(this.path, this.pathOf(pathOrName)), "utf8");
  }

  /** A hand edit. */
  edit(pathOrName: string, from: string | RegExp, to: string) {
    const text = this.read(pathOrName);
    if (text.replace(from, to) === text) throw new Error(`${pathOrName} has no ${from}`);
    this.write(this.pathOf(pathOrName), text.replace(from, to));
  }

  /** As a YAML library reads them, without the product's own reader. */
  properties(pathOrName: string) {
    return parse(/^\uFEFF?---\r?\n([^]*?\n)---/.exec(this.read(pathOrName))![1]);
  }

  has(path: string) {
    return fs.existsSync(join(this.path, path));
  }

  /** Every file outside dot folders. */
  paths(folder = ""): string[] {
    return fs
      .readdirSync(join(this.path, folder), { withFileTypes: true })
      .filter(({ name }) => !name.startsWith("."))
      .flatMap((entry) => (entry.isDirectory() ? this.paths(`${folder}${entry.name}/`) : [folder + entry.name]))
      .sort();
  }

  snapshot() {
    return Object.fromEntries(this.paths().map((path) => [path, this.read(path)]));
  }

  pathOf(pathOrName: string) {
    if (fs.statSync(join(this.path, pathOrName), { throwIfNoEntry: false })?.isFile()) return pathOrName;
    const found = this.paths().find((path) => `/${path}`.endsWith(`/${pathOrName}.md`));
    if (!found) throw new Error(`No note ${pathOrName} in ${this.paths().join(", ")}`);
    return found;
  }
}

/** A vault at `plan/` in a scratch folder. */
export function makeVault(files: Record<string, string | Buffer> = {}) {
  const path = join(scratchFolder(), "plan");
  fs.mkdirSync(path);
  return new TestVault(path).writeAll(files);
}

export const EXAMPLE_VAULT = join(import.meta.dirname, "../../example-vault");

/** A copy of the example vault, at `plan/` in a scratch folder. */
export function exampleVault() {
  const vault = makeVault();
  fs.cpSync(EXAMPLE_VAULT, vault.path, { recursive: true });
  return vault;
}
