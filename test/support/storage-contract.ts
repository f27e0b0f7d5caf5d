// What every `Storage` has to do. Nothing here needs Node or a test runner, so it can be bundled into a page.
import { LIMITS } from "../../src/domain/limits";
import type { Storage } from "../../src/store/storage";

/** A storage over an empty vault. */
export interface Subject {
  readonly storage: Storage;
  /** Another program's edit, making folders as needed. Resolves once the storage can know of it. */
  edit(path: string, text: string): Promise<void> | void;
}

function same(actual: unknown, expected: unknown, what: string) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value)?.slice(0, 500));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted}, got ${got}`);
}

async function holds(storage: Storage, path: string, text: string | undefined) {
  same((await storage.read(path))?.text, text, `the text of ${path}`);
}

async function scans(storage: Storage, paths: string[]) {
  same((await storage.scan()).sort(), paths, "the scan");
}

async function put(storage: Storage, path: string, text: string, expected?: string) {
  const [staged] = await storage.stage([{ path, text }]);
  const published = await staged.publish(expected);
  await staged.discard();
  return published;
}

/** By name. Each throws if the storage breaks its promise. */
export const STORAGE_CONTRACT: Record<string, (subject: Subject) => Promise<void>> = {
  async "what doesn't exist is absent, not an error"({ storage }) {
    await scans(storage, []);
    await holds(storage, "No/Such.md", undefined);
    await holds(storage, ".architect/here/none.json", undefined);
    same(await storage.stamp("No/Such.md"), undefined, "the stamp");
    same(await storage.list("No"), [], "the list");
    same(await storage.list(".architect/here"), [], "the list");
    await storage.erase("No/Such.md");
    await storage.erase(".architect/here/none.json");
  },

  async "a scan finds notes and canvases, but not in dot folders or node_modules"({ storage, edit }) {
    const found = ["A.md", "Shop/Board.canvas", "Shop/Deep/B c.md"];
    for (const path of [...found, "Shop/photo.png", ".trash/C.md", "Shop/.old/D.md", "node_modules/x/E.md"]) {
      await edit(path, "text");
    }
    await scans(storage, found);
  },

  async "a list has the names of a folder's files and folders"({ storage, edit }) {
    for (const path of ["Shop/A.md", "Shop/photo.png", "Shop/Nodes/B.md"]) await edit(path, "text");
    same((await storage.list("Shop")).sort(), ["A.md", "Nodes", "photo.png"], "the list");
    same((await storage.list("")).includes("Shop"), true, "Shop in the root's list");
  },

  async "a folder is not a file"({ storage, edit }) {
    await edit("A.md/B.md", "text");
    await holds(storage, "A.md", undefined);
    same(await put(storage, "A.md", "new"), false, "publishing over a folder");
    await holds(storage, "A.md/B.md", "text");
  },

  async "a BOM, line ends and any script are read and written as they are"({ storage, edit }) {
    const text = "\uFEFF---\r\na: b\r\n---\r\n日本語 🙂 $& \n\tno final newline";
    await edit("日本 語.md", text);
    await holds(storage, "日本 語.md", text);
    same(await put(storage, "日本 語.md", `${text}!`, text), true, "publishing");
    await holds(storage, "日本 語.md", `${text}!`);
  },

  async "a stamp that is promised differs after an edit"({ storage, edit }) {
    await edit("A.md", "one");
    const promised = (await storage.read("A.md"))?.stamp;
    await edit("A.md", "two");
    const now = await storage.stamp("A.md");
    same(typeof now, "string", "the type of a file's stamp");
    same(now === promised, false, "whether the stamp is unchanged");
    await holds(storage, "A.md", "two");
  },

  async "a note past the size limit is unreadable, and is not held whole"({ storage, edit }) {
    await edit("A.md", "x".repeat(LIMITS.noteBytes + 1));
    const file = await storage.read("A.md");
    same(typeof file?.unreadable, "string", "the type of the reason");
    same(file!.text.length < LIMITS.noteBytes, true, "whether the text is cut");
  },

  async "staged texts show only once they are published, each by itself"({ storage }) {
    const [first, second] = await storage.stage(["New/Deep/A.md", "B.md"].map((path) => ({ path, text: path })));
    await scans(storage, []);
    same(await first.publish(undefined), true, "publishing");
    await first.discard();
    await second.discard();
    await holds(storage, "New/Deep/A.md", "New/Deep/A.md");
    await scans(storage, ["New/Deep/A.md"]);
  },

  async "an edit made after staging is never overwritten"({ storage, edit }) {
    await edit("A.md", "read");
    const [replacing, creating] = await storage.stage(["A.md", "B.md"].map((path) => ({ path, text: "ours" })));
    await edit("A.md", "theirs");
    await edit("B.md", "");
    same(await replacing.publish("read"), false, "replacing");
    same(await creating.publish(undefined), false, "creating");
    await holds(storage, "A.md", "theirs");
    await holds(storage, "B.md", "");
  },

  async "a note that was deleted is not brought back"({ storage }) {
    same(await put(storage, "A.md", "ours", "read"), false, "replacing");
    await holds(storage, "A.md", undefined);
  },

  async "a move makes folders, and never replaces a file"({ storage, edit }) {
    await edit("A.md", "a");
    await edit("B.md", "b");
    same(await storage.move("A.md", "B.md"), false, "moving onto a file");
    same(await storage.move("A.md", "Archive/2027/A.md"), true, "moving");
    await scans(storage, ["Archive/2027/A.md", "B.md"]);
    await holds(storage, "Archive/2027/A.md", "a");
    await holds(storage, "B.md", "b");
  },

  async "a move can change only the case of a name"({ storage, edit }) {
    await edit("cart.md", "a");
    same(await storage.move("cart.md", "Cart.md"), true, "moving");
    await scans(storage, ["Cart.md"]);
  },

  async "a text staged before its note moves is published after"({ storage, edit }) {
    await edit("A.md", "old");
    const [staged] = await storage.stage([{ path: "B.md", text: "new" }]);
    await storage.move("A.md", "B.md");
    same(await staged.publish("old"), true, "publishing");
    await holds(storage, "B.md", "new");
  },

  async "the trash takes the same name twice"({ storage, edit }) {
    for (const text of ["first", "second"]) {
      await edit("Shop/A.md", text);
      await storage.trash("Shop/A.md");
      await holds(storage, "Shop/A.md", undefined);
    }
    await scans(storage, []);
  },

  async "an erased note is gone"({ storage, edit }) {
    await edit("A.md", "a");
    await storage.erase("A.md");
    await holds(storage, "A.md", undefined);
    await scans(storage, []);
  },

  async "our own files are added to, listed, moved and erased, at any size"({ storage }) {
    const folder = ".architect/here/journal";
    const large = "x".repeat(LIMITS.noteBytes + 1);
    await storage.append(`${folder}/0.json`, large, "flushed");
    const stamp = await storage.stamp(`${folder}/0.json`);
    await storage.append(`${folder}/0.json`, "y");
    same((await storage.read(`${folder}/0.json`))?.text === `${large}y`, true, "the text");
    same((await storage.stamp(`${folder}/0.json`)) !== stamp, true, "a new stamp");
    same(await storage.move(`${folder}/0.json`, `${folder}/1.json`), true, "moving");
    same(await storage.list(folder), ["1.json"], "the list");
    await scans(storage, []);
    await storage.erase(`${folder}/1.json`);
    same(await storage.list(folder), [], "the list");
  },

  async "our own files are published like notes"({ storage }) {
    const path = ".architect/here/claims/a.json";
    same(await put(storage, path, "1"), true, "creating");
    same(await put(storage, path, "2", "other"), false, "replacing another text");
    same(await put(storage, path, "2", "1"), true, "replacing");
    await holds(storage, path, "2");
  },
};
