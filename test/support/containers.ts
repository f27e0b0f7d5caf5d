import { spawnSync } from "node:child_process";

// Command prefixes that run a bridge the way that other machines do. They need Linux with user namespaces.

const thenRun = (setUp: string) => ["sh", "-ec", `${setUp}; exec "$@"`, "sh"];

/** A container with its own host name and process ids. It is killed when `unshare` is. */
export const inContainer = (host: string) => [
  ..."unshare -Urupf --mount-proc --kill-child".split(" "),
  // Not as process 1, which can't send itself a signal.
  ...["sh", "-c", `hostname ${host} && exec 3>&2 2>/dev/null && ("$@" 2>&3); exit $?`, "sh"],
];

/** As on macOS and Windows, a process is known by its number alone. */
export const WITHOUT_PROC = ["unshare", "-Urm", ...thenRun("mount -t tmpfs none /proc")];

export const withBindMount = (source: string, target: string) => [
  "unshare",
  "-Urm",
  ...thenRun(`mount --bind '${source}' '${target}'`),
];

/** Without a user mapping, even root has to respect permissions. */
export const UNPRIVILEGED = ["unshare", "-U"];

const [command, ...args] = inContainer("probe");
export const HAS_CONTAINERS = spawnSync(command, [...args, "true"]).status === 0;
