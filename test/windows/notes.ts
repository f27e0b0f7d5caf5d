import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { BRIDGE, IS_WINE, testInShop } from "./support";

const CART = "plan/Shop/Nodes/Cart.md";
/** libuv's flag for a file that no other program may open, replace or delete. */
const EXCLUSIVE = 0x10000000;

testInShop("an agent plans, works and undoes, and sees a hand edit with CRLF", async (code) => {
  const { call } = await code.connect();
  await call("build_hierarchy", { outline: "- Cart\n- Tax {depends_on: Cart}" });
  assert.match(await call("start_task"), /^Started: Cart/);
  code.write(CART, code.read(CART).replace("## Log", "Holds the items.\n\n## Log").replaceAll("\n", "\r\n"));
  assert.match(await call("get_node", { node: "Cart" }), /Holds the items/);
  assert.match(code.run("session-start", "--continued"), /task in hand[^]*Holds the items/);
  assert.match(await call("complete_task", { node: "Cart", summary: "Made" }), /Next: Tax/);
  assert.doesNotMatch(code.read(CART), /[^\r]\n/);
  await call("delete_node", { node: "Tax" });
  await call("undo_change");
  assert.match(code.run("next"), /Tax/);
  code.run("validate");
});

testInShop("titles that Windows can't have as names are kept, and a title may change only in case", (code) => {
  const titles = ["Cart", "CON", "Tax: EU <VAT>?", "Sums etc.", "Käse"];
  code.call("build_hierarchy", { outline: titles.map((title) => `- ${title}`).join("\n") });
  code.call("update_node", { node: "Cart", title: "CART" });
  // Wine takes a rename that changes only the case for none.
  if (!IS_WINE) assert.ok(readdirSync(join(code.path, "plan/Shop/Nodes")).includes("CART.md"));
  for (const title of titles.slice(1))
    assert.ok(code.call("get_node", { node: title }).startsWith(`# ${title}`), title);
  code.run("validate");
});

testInShop("four bridges lose no change, and only one gets the task", async (code) => {
  code.call("build_hierarchy", { outline: "- Cart" });
  const agents = await Promise.all([1, 2, 3, 4].map(() => code.connect()));
  const starts = await Promise.all(agents.map(({ call }) => call("start_task")));
  assert.equal(starts.filter((reply) => reply.startsWith("Started")).length, 1);
  await Promise.all(
    agents.map(async ({ call }, agent) => {
      for (let step = 0; step < 25; step++) await call("log_progress", { node: "Cart", text: `Step ${agent}.${step}` });
    }),
  );
  assert.equal(new Set(code.read(CART).match(/Step \d\.\d+/g)).size, 100);
});

testInShop("a note that another program holds open is refused in plain words, and written once it is free", (code) => {
  code.call("build_hierarchy", { outline: "- Cart" });
  const input = { node: "Cart", text: "Half done." };
  for (const flags of [0, EXCLUSIVE]) {
    const held = openSync(join(code.path, CART), flags);
    const { status, stderr } = code.attempt("call", "log_progress", JSON.stringify(input));
    closeSync(held);
    assert.equal(status, 1);
    assert.match(stderr, /Cart/);
    assert.doesNotMatch(stderr, /EPERM|EBUSY/);
  }
  code.call("log_progress", input);
  assert.equal(code.read(CART).match(/Half done/g)?.length, 1);
});

testInShop("a folder is imported, and the plan exported", (code) => {
  code.write("backlog/tasks/task-1 - Cart.md", "---\r\nid: task-1\r\ntitle: Cart\r\nstatus: To Do\r\n---\r\n");
  code.run("import", ".\\", "--project", "Shop");
  code.run("export", "-o", "plan.csv");
  assert.match(code.read("plan.csv"), /Cart/);
});

testInShop("serve gives its page", async (code) => {
  const child = spawn(process.execPath, [BRIDGE, "serve"], { cwd: code.path });
  code.cleanUps.push(() => child.kill() && once(child, "close"));
  for await (const line of createInterface(child.stdout))
    if (line.startsWith("http://")) {
      const [response] = await once(get(line), "response");
      return assert.match(await text(response), /<html/);
    }
  assert.fail("serve printed no address");
});
