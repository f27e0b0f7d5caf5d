import { spawn } from "node:child_process";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

/** `vault-architect serve` in a process of its own, which the caller ends. `program` is Node's arguments up to the command. */
export function spawnServe(vault: string, program: string[], environment = process.env, port?: string) {
  // Also outside the tests, as in the benchmark, its address is not saved in the user's own configuration folder.
  const env = { XDG_CONFIG_HOME: join(dirname(vault), ".config"), ARCHITECT_SAFETY_COPY: "off", ...environment };
  const args = [...program, "serve", "--vault", vault, ...(port ? ["--port", port] : [])];
  const child = spawn(process.execPath, args, { cwd: dirname(vault), env });
  const address = async () => {
    for await (const line of createInterface(child.stdout)) if (line.startsWith("http://")) return line;
    throw new Error("serve ended without printing its address");
  };
  return { child, url: address() };
}
