import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../support/test-size";
import { sessionOver } from "../support/memory-session";
import { MemoryStorage } from "../support/memory-storage";
import { link, note } from "../support/vault";

const NAMES = ["Cart", "cart", "Carts", "Cart page", "Café (old)", "MVP", "100% cart's"];
const FOLDERS = [
  "Shop/Nodes",
  "Shop/Nodes",
  "Shop/Nodes/Deep",
  "Shop",
  "Blog/Nodes",
  "Areas/Health/Private",
  "Day",
  "",
];
const stem = (path: string) => path.replace(/\.md$/, "");
const nameIn = (path: string) => posix.basename(stem(path));
const escaped = (path: string) => encodeURI(path).replace(/[()]/g, (char) => (char === "(" ? "%28" : "%29"));
const relative = (from: string, to: string) => posix.relative(`/${posix.dirname(from)}`, `/${to}`);

/** The ways to link from one note to another. */
const LINKS: ((from: string, to: string) => string)[] = [
  (_, to) => `[[${nameIn(to)}]]`,
  (_, to) => `![[${nameIn(to).toUpperCase()}#Goal|it]]`,
  (_, to) => `[[${stem(to)}]]`,
  (_, to) => `[it](/${escaped(to)})`,
  (from, to) => `[it](./${escaped(relative(from, to))}#Goal "Tip")`,
  (from, to) => `[\`it\`](<${relative(from, to)}>)`,
  (from) => `![it](${relative(from, "Shop/Nodes/shot.png")})`,
];
/** A link stands where the X is. Outside code it gets « and » around it, so that the test can find it again. */
const PLACES = [
  "X",
  "[^1]: a\n\n    X",
  "## X",
  "> [!note]\n> - [ ] X",
  "1. a\n    - X",
  "a | b\n-|-\nX | c",
  "%% X %%",
  "`a` X ``b`c``",
];
const CODE = [
  "```js\nX\n```",
  "~~~\n```\nX\n~~~",
  "> [!example]\n> ```\n> X\n> ```",
  "1. Step\n    ```\n\n    X\n    ```",
  "Code:\n\n\tX",
  "``a ` X`` and `b\nX`",
  "<pre>\n\nX\n</pre>",
  "$$X$$",
  "[^long]: a\n\n        X",
  "- 2027-01-04 20:10 claude: ```toml\n    a\n\n    X\n    ```",
];

const anyPart = fc.record({
  to: fc.nat(),
  form: fc.nat(LINKS.length - 1),
  place: fc.constantFrom(...PLACES, ...CODE),
});
const anyNote = fc.record({
  path: fc
    .tuple(fc.constantFrom(...FOLDERS), fc.constantFrom(...NAMES))
    .map(([at, name]) => posix.join(at, `${name}.md`)),
  parts: fc.array(anyPart, { minLength: 1, maxLength: 5 }),
  eol: fc.constantFrom("\n", "\r\n"),
  isDone: fc.boolean(),
  dependsOn: fc.option(fc.nat()),
});
const anyNotes = fc.uniqueArray(anyNote, { minLength: 3, maxLength: 8, selector: ({ path }) => path.toLowerCase() });
const anyStep = fc.record({
  kind: fc.constantFrom("rename", "ship", "add"),
  at: fc.nat(),
  title: fc.constantFrom(...NAMES),
});

function vaultOf(notes: typeof anyNotes extends fc.Arbitrary<infer T> ? T : never) {
  const files: Record<string, string> = {
    "Shop/Shop.md": note({ architect: 1 }),
    "Blog/Blog.md": note({ architect: 1 }),
    "Shop/Releases/MVP.md": note({ id: "release", type: "release" }),
    "Shop/Nodes/shot.png": "id: image\n",
  };
  notes.forEach(({ path, parts, eol, isDone, dependsOn }, at) => {
    const paragraphs = parts.map(({ to, form, place }) => {
      const typed = LINKS[form](path, notes[to % notes.length].path);
      return `${place.replaceAll("X", () => (CODE.includes(place) ? typed : `«${typed}»`))}\n\nText.\n\n`;
    });
    const earlier = notes.slice(0, at).filter((each) => each.path.startsWith("Shop/"));
    const dependency = dependsOn === null ? undefined : earlier[dependsOn % earlier.length];
    const work = {
      ...{ type: "epic", status: isDone ? "done" : "todo", release: link("MVP") },
      ...(dependency && { depends_on: link(nameIn(dependency.path)) }),
    };
    const properties = { id: `note${at}`, ...(path.startsWith("Shop/") && work) };
    files[path] = note(properties, paragraphs.join("")).replaceAll("\n", eol);
  });
  return files;
}

/** The documented rule, written apart from the product's: a path, else a name in the project, else in the vault. */
function fileMeant(typed: string, from: string, paths: string[]) {
  const [, wiki, angled, url] = /\[\[([^\]#|]*)|\(<([^>]*)|\(([^ #)]*)/.exec(typed)!;
  const target = (wiki ? `${wiki}.md` : (angled ?? decodeURIComponent(url))).toLowerCase();
  const beside = posix.join(posix.dirname(from).toLowerCase(), target);
  const pick = (among: string[]) =>
    among.find((path) => path.toLowerCase() === target.replace(/^\//, "")) ??
    among.find((path) => path.toLowerCase() === beside) ??
    among
      .filter((path) => path.toLowerCase().endsWith(`/${target}`))
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))[0];
  const project = target.includes("/") ? undefined : /^(?:Shop|Blog)\//.exec(from)?.[0];
  const file = pick(paths.filter((path) => project && path.startsWith(project))) ?? pick(paths);
  return { file, isPath: !wiki && file?.toLowerCase() === beside };
}

/** Each note's text, with every link's target replaced by the id of what it means. */
function meanings(files: Record<string, string>) {
  const idOf = (path?: string) => /^id: (\w+)/m.exec(files[path ?? ""] ?? "")?.[1];
  const paths = Object.keys(files).filter((path) => !path.startsWith("."));
  const texts = new Map<string, string>();
  const plainPaths = new Set<string>();
  for (const path of paths.filter((each) => idOf(each)?.startsWith("note"))) {
    const text = path.startsWith("Shop/") ? files[path].replace(/^---[^]*?\n---/, "") : files[path];
    const meant = text.replace(/«([^»]*)»/g, (_, typed: string, at: number) => {
      const { file, isPath } = fileMeant(typed, path, paths);
      if (isPath) plainPaths.add(`${idOf(path)} ${text.slice(0, at).split("«").length}`);
      return typed.replace(/(?<=\[\[)[^\]#|]*|(?<=\(<)[^>]*|(?<=\]\()[^< #)]+/, `{${idOf(file)}}`);
    });
    texts.set(idOf(path)!, meant);
  }
  return { texts, plainPaths: [...plainPaths] };
}

test("after renaming, shipping and adding notes, every link means the same and every other byte is the same", async () => {
  await fc.assert(
    fc.asyncProperty(anyNotes, fc.array(anyStep, { minLength: 1, maxLength: 3 }), async (notes, steps) => {
      const storage = new MemoryStorage(vaultOf(notes));
      const { store, call } = sessionOver(storage);
      const dependencies = () =>
        store.read((index) => {
          const nodes = index.planIn("Shop")!.nodes.filter(({ id }) => id.startsWith("note"));
          return new Map(nodes.map((node) => [node.id, [node.dependsOn.map(({ id }) => id), node.linkFaults]]));
        });
      const [before, dependenciesBefore] = [meanings(storage.snapshot()), await dependencies()];
      const ids = [...dependenciesBefore.keys()];
      let isShipped = false;
      for (const { kind, at, title } of steps) {
        if (kind === "add") await call("add_node", { pid: at % 2 ? "Shop" : "Blog", title });
        else if (kind === "rename" && ids.length > 0) await call("update_node", { node: ids[at % ids.length], title });
        else if (!isShipped) isShipped = !!(await call("plan_release", { pid: "Shop", title: "release", ship: true }));
      }
      const after = meanings(storage.snapshot());
      expect(after.texts).toEqual(before.texts);
      expect(after.plainPaths).toEqual(expect.arrayContaining(before.plainPaths));
      expect(await dependencies()).toEqual(dependenciesBefore);
    }),
    runs(200),
  );
});
