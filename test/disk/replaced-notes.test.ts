import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { connect } from "../support/bridge";
import { IS_LONG } from "../support/test-size";
import { makeVault, shop } from "../support/vault";

const BEFORE = "status: todo\n\nOne\n\nTwo\n";
const CHANGED = BEFORE.replace("todo", "done");

/** An editor opens the note, a change replaces it, and only then does the editor write. */
async function saveLate(flags: "a" | "r+", text: string) {
  const vault = makeVault({ "A.md": BEFORE });
  const editor = fs.openSync(join(vault.path, "A.md"), flags);
  onTestFinished(() => fs.closeSync(editor));
  const [staged] = await new DiskStorage(vault.path).stage([{ path: "A.md", text: CHANGED }]);
  expect(await staged.publish(BEFORE)).toBe(true);
  fs.writeSync(editor, text);
  return vault;
}

// Windows doesn't replace a file that an editor has open.
describe.skipIf(process.platform === "win32")("a save that lands in a note just as it is replaced", () => {
  test("is added to the new note, if it is an append", async () => {
    const vault = await saveLate("a", "Three\n");
    await expect.poll(() => vault.snapshot()).toEqual({ "A.md": `${CHANGED}Three\n` });
  });

  test("is merged, if it changes other lines", async () => {
    const vault = await saveLate("r+", BEFORE.replace("Two", "Zwei"));
    await expect.poll(() => vault.snapshot()).toEqual({ "A.md": CHANGED.replace("Two", "Zwei") });
  });

  test("is kept beside the note, if it changes the same line", async () => {
    const edited = BEFORE.replace("todo", "blocked");
    const vault = await saveLate("r+", edited);
    await expect.poll(() => Object.values(vault.snapshot())).toEqual([edited, CHANGED]);
  });

  test("is never lost or doubled against a busy bridge", async () => {
    const vault = makeVault(shop({ Cart: { type: "epic" } }));
    const agent = await connect(vault);
    const typed = Array.from({ length: IS_LONG ? 3_000 : 200 }, (_, at) => `hand ${at}!`);
    let [logged, isTyping] = [0, true];
    const logging = (async () => {
      // A change is refused when the note is edited during each of its attempts.
      while (isTyping) if (!(await agent.attempt("log_progress", { node: "Cart", text: "agent!" })).isError) logged++;
    })();
    for (const line of typed) {
      await fs.promises.appendFile(join(vault.path, "Shop/Nodes/Cart.md"), `- ${line}\n`);
      await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 15));
    }
    isTyping = false;
    await logging;
    await agent.client.close();
    expect(
      vault
        .read("Cart")
        .match(/hand \d+!/g)
        ?.sort(),
    ).toEqual(typed.sort());
    expect(vault.read("Cart").match(/agent!/g)).toHaveLength(logged);
  });
});
