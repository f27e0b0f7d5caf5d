import { describe, expect, test } from "vitest";
import { connect } from "../support/bridge";
import { HAS_CONTAINERS, inContainer, WITHOUT_PROC } from "../support/containers";
import { IS_LONG } from "../support/test-size";
import { makeVault, shop } from "../support/vault";

const upTo = (length: number) => Array.from({ length }, (_, at) => at);

const PLACES = [
  { where: "on one host", isPossible: true, via: () => [] },
  {
    where: "under different host names and process numbers",
    isPossible: HAS_CONTAINERS,
    via: (who: number) => [[], WITHOUT_PROC][who] ?? inContainer(`box${who}`),
  },
];

for (const { where, isPossible, via } of PLACES)
  describe.runIf(isPossible)(where, () => {
    test("eight bridges that change one note together lose nothing and are never refused", async () => {
      const changes = upTo(IS_LONG ? 200 : 25);
      const vault = makeVault(shop({ Cart: { type: "epic" } }));
      const agents = await Promise.all(upTo(8).map((who) => connect(vault, { via: via(who) })));
      const properties = [{ priority: "P1" }, { tags: ["ui"] }, { assignee: "owner" }, { files: ["src/**"] }];
      await Promise.all(
        agents.map(async (agent, who) => {
          for (const at of changes) {
            await agent.call("log_progress", { node: "Cart", text: `entry ${who}.${at}` });
            if (at === 10 && properties[who]) await agent.call("update_node", { node: "Cart", ...properties[who] });
          }
        }),
      );
      expect(vault.properties("Cart")).toMatchObject(Object.assign({}, ...properties));
      for (const who of agents.keys()) {
        expect(vault.read("Cart").match(new RegExp(`entry ${who}\\.\\d+`, "g"))).toEqual(
          changes.map((at) => `entry ${who}.${at}`),
        );
      }
    });

    test("of agents that start one task together, one wins, and the others are told what to take", async () => {
      const vault = makeVault(shop({ Cart: { type: "epic" }, Search: { type: "epic" } }));
      const agents = await Promise.all(
        upTo(4).map((who) => connect(vault, { args: ["--agent", `agent${who}`], via: via(who) })),
      );
      const replies = await Promise.all(agents.map((agent) => agent.attempt("start_task", { node: "Cart" })));
      const winner = `agent${replies.findIndex(({ isError }) => !isError)}`;
      expect(vault.properties("Cart").assignee).toBe(winner);
      expect(replies.filter(({ isError }) => isError).map(({ text }) => text)).toEqual(
        Array(3).fill(expect.stringMatching(`in progress by ${winner}.*Take Search`)),
      );
    });

    test("agents that ask for work together never get the same task", async () => {
      const titles = upTo(IS_LONG ? 200 : 24).map((at) => `Part ${at}`);
      const vault = makeVault(shop(Object.fromEntries(titles.map((title) => [title, { type: "epic" }]))));
      const agents = await Promise.all(upTo(4).map((who) => connect(vault, { via: via(who) })));
      for (const node of titles) {
        const replies = await Promise.all(agents.map((agent) => agent.attempt("start_task", { node })));
        expect(replies.filter(({ isError }) => !isError)).toHaveLength(1);
      }
    });
  });
