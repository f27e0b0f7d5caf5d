import type { WebSocket } from "ws";
import * as z from "zod";
import { messageOf, Refusal } from "../../domain/refusal";
import { linkedFilesOutside } from "../../domain/requirement-stamps";
import { OPERATIONS } from "../../operations/catalog";
import { perform } from "../../operations/operation";
import type { Session } from "../../operations/session";
import type { ServerMessage } from "../../views/page/protocol";

const requestSchema = z.object({ id: z.number(), operation: z.string(), input: z.unknown() });

export function sendTo(page: WebSocket, message: ServerMessage): void {
  page.send(JSON.stringify(message));
}

/** Keeps one page's mirror of the projects current, and runs its operations. Notes outside the projects are not sent. */
export async function keepPageLive(socket: WebSocket, session: Session): Promise<void> {
  const { store } = session;
  const { index } = store;
  const send = (message: ServerMessage): void => sendTo(socket, message);
  let projectsSent: number | undefined;
  let namesSent = new Set<string>();

  const sendFiles = (changed: Iterable<string>): void => {
    const whole = projectsSent !== index.projectsVersion;
    projectsSent = index.projectsVersion;
    // Project notes go first, since the mirror holds only what is inside a project.
    const paths = whole ? new Set([...index.plans.map(({ project }) => project.path), ...index.paths()]) : changed;
    const files = [...paths].map((path) => {
      const file = index.isInProject(path) ? index.fileAt(path) : undefined;
      return [path, file ? { text: file.text, unreadable: file.unreadable, fix: file.fix } : null] as const;
    });
    // A requirement's flag depends on whether the notes that it links to exist, so the page gets their paths, without
    // text.
    const names = new Set(index.plans.flatMap(linkedFilesOutside).filter((path) => !index.isInProject(path)));
    const linked = [...new Set([...namesSent, ...names])].map(
      (path) => [path, names.has(path) ? { text: "" } : null] as const,
    );
    namesSent = names;
    send({
      type: "files",
      whole,
      files: [
        ...linked.filter(([path]) => !index.isInProject(path)),
        ...files.filter(([path, file]) => file || (!whole && !names.has(path))),
      ],
    });
  };

  const answer = async (text: string): Promise<void> => {
    const { id, operation: name, input } = requestSchema.parse(JSON.parse(text));
    try {
      const operation = OPERATIONS.find((each) => each.name === name);
      if (!operation) throw new Refusal("not-found", `There is no operation "${name}".`);
      send({ type: "result", id, result: await perform(operation, input, session) });
    } catch (error) {
      if (error instanceof Refusal) send({ type: "refusal", id, refusal: error.data });
      else send({ type: "failure", id, message: messageOf(error) });
    }
  };

  // ws closes the connection itself, with the fitting code.
  socket.on("error", () => undefined);
  socket.on("message", (data: Buffer) => void answer(data.toString()).catch(() => socket.close(1007, "Not a request")));
  await store.read(() => sendFiles([]));
  if (socket.readyState === socket.OPEN) socket.on("close", store.subscribe(sendFiles));
}
