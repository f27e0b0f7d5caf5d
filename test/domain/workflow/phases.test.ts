import { expect, test } from "vitest";
import { PHASES } from "../../../src/domain/vocabulary";
import { EVENTS, phaseAfter } from "../../../src/domain/workflow/phases";

test("only the events of the table move a workflow, and every other names the phase", () => {
  const accepted = PHASES.flatMap((phase) =>
    EVENTS.flatMap((event) => {
      try {
        return [`${phase} + ${event} = ${phaseAfter(phase, event)}`];
      } catch (error) {
        expect(String(error)).toContain(`phase is ${phase}. It waits for`);
        return [];
      }
    }),
  );
  expect(accepted).toEqual([
    "product_management + brief_written = architecting",
    "architecting + architecture_written = planning",
    "architecting + research_cancelled = architecting",
    "planning + plan_written = implementing",
    "implementing + implementation_finished = completing",
    "completing + changes_requested = architecting",
    "completing + approved = done",
  ]);
});
