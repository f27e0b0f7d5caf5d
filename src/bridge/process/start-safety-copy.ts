import { parse } from "node:path";
import { runningBridge } from "../../repository/bridge-command";
import type { Location } from "../../repository/locate-vault";

/** In a process of its own, so that no call waits for the copy, and it is finished even if the server is killed. */
export function startSafetyCopy({ vault, mainCode }: Location): void {
  const bridge = runningBridge();
  if (bridge === undefined) return;
  void import("node:child_process").then(({ spawn }) => {
    const options = { cwd: parse(process.execPath).root, detached: true, stdio: "ignore", windowsHide: true } as const;
    spawn(process.execPath, [bridge, "safety-copy", vault, mainCode], options)
      .on("error", () => undefined)
      .unref();
  });
}
