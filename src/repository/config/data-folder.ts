import { userFolder } from "./user-folder";

/** Holds copies of the user's plans, and the worktrees of runs. Like the configuration folder, it is in no vault or repository. */
export function dataFolder(): string {
  return userFolder(process.env.XDG_DATA_HOME, process.env.LOCALAPPDATA, ".local/share");
}
