import type { Storage } from "../../src/store/storage";

export interface Step {
  readonly kind: "read" | "stage" | "publish" | "append" | "move" | "trash" | "erase";
  readonly path: string;
}

/** Calls `before` ahead of each step, which fails if that throws. An append has a second step, with half of it written. */
export function intercepted(storage: Storage, before: (step: Step) => unknown): Storage {
  const step =
    <Rest extends unknown[], Result>(kind: Step["kind"], work: (path: string, ...rest: Rest) => Promise<Result>) =>
    async (path: string, ...rest: Rest) => {
      await before({ kind, path });
      return work(path, ...rest);
    };
  return {
    scan: () => storage.scan(),
    list: (folder) => storage.list(folder),
    stamp: (path) => storage.stamp(path),
    read: step("read", (path) => storage.read(path)),
    move: step("move", (from, to: string) => storage.move(from, to)),
    trash: step("trash", (path) => storage.trash(path)),
    erase: step("erase", (path) => storage.erase(path)),
    append: step("append", async (path, text: string) => {
      await storage.append(path, text.slice(0, text.length / 2));
      await before({ kind: "append", path });
      await storage.append(path, text.slice(text.length / 2));
    }),
    async stage(files) {
      await before({ kind: "stage", path: "" });
      return (await storage.stage(files)).map((staged, at) => ({
        publish: (expected) => step("publish", () => staged.publish(expected))(files[at].path),
        discard: () => staged.discard(),
      }));
    },
  };
}
