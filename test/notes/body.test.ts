import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { appendToDescription, appendToLog, descriptionIn, readLog, replaceDescription } from "../../src/notes/log";
import { runs } from "../support/test-size";
import { BLOCK, textOf } from "./typed-text";

const entry = (text: string) => ({ time: "2027-01-04 20:10", who: "claude", event: { type: "remark", text } }) as const;
const STARTED = { ...entry(""), event: { type: "started" } } as const;
const unix = (text: string) => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").trim();
const anyText = textOf(BLOCK).map((text) => `x${text}`);

describe("the log", () => {
  test("gives back any entry, and takes nothing from the note", () => {
    fc.assert(
      fc.property(textOf(BLOCK, 12), anyText, fc.constantFrom("\n", "\r\n"), (body, text, eol) => {
        const logged = appendToLog(body, entry(text), eol);
        expect(readLog(logged)).toEqual([...readLog(body), { ...entry(unix(text)), text: unix(text) }]);
        expect(descriptionIn(logged)).toBe(descriptionIn(body));
      }),
      runs(2_000),
    );
  });

  test("survives any new description", () => {
    fc.assert(
      fc.property(textOf(BLOCK), anyText, (old, text) => {
        const body = appendToLog(old, STARTED, "\n");
        for (const edit of [replaceDescription, appendToDescription]) {
          let edited;
          try {
            edited = edit(body, text, "\n");
          } catch (error) {
            expect(String(error)).toContain("leaves a code fence open");
            expect(old).toMatch(/## Log[^]*```/);
            continue;
          }
          expect(readLog(edited)).toEqual(readLog(body));
          expect(descriptionIn(edited).replaceAll("\r", "")).toContain(text.replaceAll("\r", "").trim());
        }
      }),
      runs(2_000),
    );
  });

  test("is not swallowed by a fence that a new description leaves open", () => {
    const body = "## Log\n- by hand\n```\noutput\n```\n## Mine\n";
    expect(() => replaceDescription(body, "```js\ncode", "\n")).toThrow("leaves a code fence open");
  });

  test("is not found inside a code fence", () => {
    const body = "```md\n## Log\n- sample\n---\n```\n";
    expect(readLog(body)).toEqual([]);
    expect(appendToLog(body, STARTED, "\n")).toBe(`${body}\n## Log\n- 2027-01-04 20:10 claude: started\n`);
  });

  test("grows above a person's own later section", () => {
    const logged = appendToLog("## Log\n- by hand\n\n## Mine\nText", STARTED, "\n");
    expect(logged).toBe("## Log\n- by hand\n- 2027-01-04 20:10 claude: started\n\n## Mine\nText");
  });
});
