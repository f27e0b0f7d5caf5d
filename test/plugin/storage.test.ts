import { buildSync } from "esbuild";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startObsidian } from "../support/obsidian/launch";
import { newPage } from "../support/view-hosts";
import { STORAGE_CONTRACT } from "../support/storage-contract";
import { makeVault } from "../support/vault";

const source = buildSync({
  stdin: {
    contents: `export { STORAGE_CONTRACT } from "../support/storage-contract";
      export { detectDevice } from "../../src/plugin/vault/live-store";
      export { ObsidianStorage } from "../../src/plugin/vault/obsidian-storage";`,
    resolveDir: import.meta.dirname,
  },
  bundle: true,
  format: "cjs",
  external: ["obsidian", "node:*"],
  supported: { "dynamic-import": false },
  write: false,
}).outputFiles[0].text;

describe.each(["desktop", "phone"])("on a %s", (device) => {
  test("Obsidian's vault keeps the storage contract", async () => {
    const vault = makeVault();
    const { page } = await startObsidian(vault.path, await newPage(), { phone: device === "phone", lag: 10 });
    await page.exposeFunction("write", (path, text) => vault.write(path, text));
    for (const name of Object.keys(STORAGE_CONTRACT)) {
      const failure = await page.evaluate(
        async ([source, name]) => {
          const { app } = window;
          const { STORAGE_CONTRACT, detectDevice, ObsidianStorage } = app.evaluate(source);
          const storage = (await detectDevice(app)).storageOver(new ObsidianStorage(app));
          const edit = (path, text) =>
            window.write(path, text).then(() => app.vault.disk.inTurn(() => app.vault.reconcile(path)));
          return STORAGE_CONTRACT[name]({ storage, edit }).catch((error) => error.stack);
        },
        [source, name],
      );
      expect.soft(failure, name).toBeUndefined();
      for (const entry of readdirSync(vault.path)) rmSync(join(vault.path, entry), { recursive: true });
      await page.evaluate(() => window.app.vault.disk.inTurn(() => window.app.vault.reconcile("")));
    }
  });
});
