import { digest } from "../../domain/ids";
import type { Code, Session } from "../session";
import { RecordFile } from "./record-file";

// An agent that is sent back may have committed its violation. Its repair then returns a file to an earlier commit.

interface SentBack {
  readonly commit?: string;
  readonly files: readonly string[];
}

const logOf = (session: Session): RecordFile<SentBack> => RecordFile.forCaller(session, "sent-back");
const fileKey = ({ root }: Code, path: string): string => digest(`${root}/${path}`);

export async function markSentBack(session: Session, code: Code, paths: string[], commit?: string): Promise<void> {
  await logOf(session).append({ commit, files: paths.map((path) => fileKey(code, path)) });
}

/** The commit at the start of the latest turn that broke a rule in this file, if one did. */
export async function commitBeforeViolation(session: Session, code: Code, path: string): Promise<string | undefined> {
  const key = fileKey(code, path);
  return (await logOf(session).read()).findLast(({ files }) => files.includes(key))?.commit;
}

/** Call when the agent has had its chance to repair, so that HEAD is again what an edit may return to. */
export function forgetSentBack(session: Session): Promise<void> {
  return logOf(session).erase();
}
