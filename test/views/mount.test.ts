import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { newPage } from "../support/view-hosts";

const COUNTING_VIEW = `
  import { useLayoutEffect } from "preact/hooks";
  import { mountView } from "./src/views/mount";

  function View({ state, setState }) {
    useLayoutEffect(() => setState({ count: Math.min(3, state.count + 1) }));
    return "Counted to " + state.count;
  }
  const subscribe = () => () => {};
  const host = { index: { plans: [{ folder: "Shop" }] }, subscribe, selection: { subscribe } };
  mountView(document.body, host, { type: "counting", load: async () => View }, { count: 0 }, () => {});
`;

test("a view may set its state inside an effect, also on every render", async () => {
  const { outputFiles } = buildSync({
    stdin: { contents: COUNTING_VIEW, resolveDir: "." },
    bundle: true,
    write: false,
  });
  const page = await newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  await expect.poll(() => page.locator("body").innerText()).toBe("Counted to 3");
});
