import { LIMITS } from "../../src/domain/limits";
import { foldName } from "../../src/domain/paths";
import { isTracked, STATE_FOLDER, type NewFile, type Storage, type Watcher } from "../../src/store/storage";

/** A vault in memory. Like a disk, it may be shared by several stores. */
export class MemoryStorage implements Storage {
  private readonly files = new Map<string, { path: string; text: string; stamp: string }>();
  private readonly unheard: Set<string>[] = [];
  private clock = 0;

  /** `foldsNames` is how macOS and Windows treat names. */
  constructor(
    files: Record<string, string> = {},
    private readonly foldsNames = false,
  ) {
    for (const [path, text] of Object.entries(files)) this.edit(path, text);
  }

  /** Another program's edit. Without a text, it deletes the file. */
  edit(typedPath: string, text?: string) {
    const path = this.fileAt(typedPath)?.path ?? typedPath;
    if (text === undefined) this.files.delete(this.keyOf(path));
    else this.files.set(this.keyOf(path), { path, text, stamp: String(++this.clock) });
    for (const paths of this.unheard) paths.add(path);
  }

  /** Every file, those in dot folders too. */
  everything(): Record<string, string> {
    return Object.fromEntries([...this.files.values()].map(({ path, text }) => [path, text]));
  }

  /** Every file outside dot folders. */
  snapshot() {
    return Object.fromEntries(Object.entries(this.everything()).filter(([path]) => !path.startsWith(".")));
  }

  watcher(): Watcher {
    const paths = new Set<string>();
    this.unheard.push(paths);
    return {
      async changedPaths() {
        const heard = [...paths].filter(isTracked);
        paths.clear();
        return heard;
      },
    };
  }

  async scan() {
    return Object.keys(this.everything()).filter(isTracked);
  }

  async list(folder: string) {
    const prefix = folder && `${folder}/`;
    const inside = Object.keys(this.everything()).filter((path) => path.startsWith(prefix));
    return [...new Set(inside.map((path) => path.slice(prefix.length).split("/")[0]))];
  }

  async read(path: string) {
    const file = this.fileAt(path);
    if (!file) return undefined;
    const { text, stamp } = file;
    const tooLarge = text.length > LIMITS.noteBytes && !path.startsWith(STATE_FOLDER);
    return tooLarge ? { text: text.slice(0, 1_000), stamp, unreadable: "is too large" } : { text, stamp };
  }

  async stamp(path: string) {
    return this.fileAt(path)?.stamp;
  }

  async stage(files: readonly NewFile[]) {
    return files.map(({ path, text }) => ({
      publish: async (expected: string | undefined) => {
        if ((await this.list(path)).length > 0 || this.fileAt(path)?.text !== expected) return false;
        this.edit(path, text);
        return true;
      },
      discard: async () => undefined,
    }));
  }

  async append(path: string, text: string) {
    this.edit(path, (this.fileAt(path)?.text ?? "") + text);
  }

  async move(from: string, to: string) {
    const file = this.fileAt(from);
    if (!file) throw new Error(`ENOENT: ${from}`);
    if ((this.fileAt(to) ?? file) !== file) return false;
    this.edit(from);
    this.edit(to, file.text);
    return true;
  }

  async trash(path: string) {
    await this.move(path, `.trash/${this.clock}/${path}`);
  }

  async erase(path: string) {
    this.edit(path);
  }

  private fileAt(path: string) {
    return this.files.get(this.keyOf(path));
  }

  private keyOf(path: string) {
    return this.foldsNames ? foldName(path) : path;
  }
}
