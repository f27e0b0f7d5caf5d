import type { Storage } from "../../src/store/storage";

export interface Step {
  readonly kind: "read" | "stage" | "publish" | "record" | "move" | "trash" | "erase";
  readonly path: string;
}

/** Calls `before` ahead of each step, which fails if that throws. A record has a second step, with half of it written. */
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
    record: step("record", async (path, text: string) => {
      await storage.record(path, text.slice(0, text.length / 2));
      await before({ kind: "record", path });
      await storage.record(path, text);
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
