import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ToolCall {
  name: string;
  input: object;
}

/** The model's answer: words, which end its turn, or tool calls. A function gets all the text that it was sent. */
type Answer = string | ToolCall | ToolCall[];
export type Step = Answer | ((sent: string) => Answer | Promise<Answer>);

interface Block {
  text?: string;
  content?: string | Block[];
}

/** What Claude Code asks of the model to compact a conversation. */
const COMPACTION = /create a detailed summary of/i;

/** The text of prompts, tool results and hooks, without the arguments of the model's own calls. */
function textOf(content: string | Block[] = []): string {
  return typeof content === "string" ? content : content.map((block) => block.text ?? textOf(block.content)).join("\n");
}

/** One agent's part in a script. */
export class Part {
  /** The whole conversation, as it was sent with each request. */
  readonly requests: string[] = [];

  constructor(readonly steps: Step[]) {}

  /** The conversation at its end. */
  get sent() {
    return this.requests.at(-1) ?? "";
  }

  /** What came after a step, counted from 0, and before the next. */
  after(step: number) {
    return this.requests[step + 1].slice(this.requests[step].length);
  }
}

/** A Messages API on loopback. A subagent's part is named by a word of its prompt; other requests go to `main`. */
export async function scriptedApi() {
  const script = { main: new Part([]), subagents: new Map<string, Part>() };
  let calls = 0;

  async function answer({ messages, tools }: { messages: Block[]; tools?: unknown[] }): Promise<Answer> {
    if (COMPACTION.test(textOf(messages.slice(-2)))) return "<summary>Some work was done.</summary>";
    if (!tools?.length) return "A title";
    const prompt = textOf(messages.slice(0, 1));
    const part = [...script.subagents].find(([word]) => prompt.includes(word))?.[1] ?? script.main;
    const step = part.steps[part.requests.push(textOf(messages)) - 1] ?? "There is no more to do.";
    return typeof step === "function" ? step(part.sent) : step;
  }

  function stream(response: ServerResponse, reply: Answer) {
    const send = (type: string, data = {}) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    const usage = { input_tokens: 1, output_tokens: 1 };
    response.writeHead(200, { "content-type": "text/event-stream" });
    const message = { id: `msg_${++calls}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
    send("message_start", { message });
    for (const [index, block] of [reply].flat().entries()) {
      const [content_block, delta] =
        typeof block === "string"
          ? [
              { type: "text", text: "" },
              { type: "text_delta", text: block },
            ]
          : [
              { type: "tool_use", id: `toolu_${++calls}`, name: block.name, input: {} },
              { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
            ];
      send("content_block_start", { index, content_block });
      send("content_block_delta", { index, delta });
      send("content_block_stop", { index });
    }
    send("message_delta", { delta: { stop_reason: typeof reply === "string" ? "end_turn" : "tool_use" }, usage });
    send("message_stop");
    response.end();
  }

  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url?.split("?")[0] !== "/v1/messages")
      return response.writeHead(404).end();
    stream(response, await answer((await json(request)) as Parameters<typeof answer>[0]));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, script };
}
