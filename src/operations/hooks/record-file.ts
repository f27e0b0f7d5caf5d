import { digest } from "../../domain/ids";
import type { Session } from "../session";

const CONVERSATIONS_FOLDER = "conversations";
/** A file that has grown past this starts again. At worst, something is then said a second time. */
const MAX_FILE_CHARS = 200_000;
const MAX_FILES = 300;
const FILES_KEPT = 200;

export type Timed<T> = T & { readonly time: number };

/**
 * State for one agent's hooks, or for the digest, as JSON Lines in the machine's state folder. It is on disk because several processes share
 * it: the server, each run of the `hook` command, and a second server if both ways of installing were taken. Appending
 * needs no lock, and all readers see the same order.
 */
export class RecordFile<T extends object> {
  constructor(
    private readonly session: Session,
    private readonly name: string,
  ) {}

  static forCaller<T extends object>(session: Session, kind: string): RecordFile<T> {
    const { conversation, subagent, process } = session.caller;
    return new RecordFile(session, `${digest(`${conversation ?? process} ${subagent}`)}.${kind}.jsonl`);
  }

  /** Every agent's. */
  static async all<T extends object>(session: Session, kind?: string): Promise<RecordFile<T>[]> {
    const names = await session.store.storage.list(folderIn(session));
    const wanted = kind === undefined ? names : names.filter((name) => name.endsWith(`.${kind}.jsonl`));
    return wanted.map((name) => new RecordFile(session, name));
  }

  async read(): Promise<Timed<T>[]> {
    return (await this.text()).split("\n").flatMap((line) => {
      try {
        return line.startsWith("{") ? (JSON.parse(line) as Timed<T>) : [];
      } catch {
        // A crash may leave part of a line.
        return [];
      }
    });
  }

  async append(record: T): Promise<void> {
    const { length } = await this.text();
    if (length > MAX_FILE_CHARS) await this.erase();
    if (length === 0) await makeRoom(this.session);
    await this.session.store.storage.append(this.path, `\n${JSON.stringify({ time: Date.now(), ...record })}`);
  }

  erase(): Promise<void> {
    return this.session.store.storage.erase(this.path);
  }

  private get path(): string {
    return `${folderIn(this.session)}/${this.name}`;
  }

  private async text(): Promise<string> {
    return (await this.session.store.storage.read(this.path))?.text ?? "";
  }
}

function folderIn({ store }: Session): string {
  return `${store.machine.folder}/${CONVERSATIONS_FOLDER}`;
}

/** Makes the folder, and deletes the files that were used longest ago if it has too many. */
async function makeRoom(session: Session): Promise<void> {
  session.store.machine.prepareFolder?.(CONVERSATIONS_FOLDER);
  const files = await RecordFile.all(session);
  if (files.length < MAX_FILES) return;
  const used = await Promise.all(files.map(async (file) => ({ file, time: (await file.read()).at(-1)?.time ?? 0 })));
  for (const { file } of used.sort((a, b) => b.time - a.time).slice(FILES_KEPT)) await file.erase();
}
