import { NODE, REQUIREMENT, type Project, type Requirement } from "../../domain/plan/item";
import type { PlanNode } from "../../domain/plan/node";
import { updateNode } from "../../operations/hierarchy/update-node";
import { updateProject } from "../../operations/project/update-project";
import { updateRequirement } from "../../operations/requirements/update-requirement";
import { runOperation } from "../actions/run-operation";
import type { IconName } from "../controls/icons";
import type { ItemProps } from "../view";
import { CHECK_STYLES } from "./enforcement";

export type CheckHolder = Project | PlanNode | Requirement;

/** One property of a note that lists patterns or commands. */
export interface CheckList {
  readonly label: string;
  readonly icon: IconName;
  readonly help: string;
  readonly example: string;
  readonly values: readonly string[];
  /** Its values are run, and so have to be trusted. */
  readonly isRun?: boolean;
  readonly holdsOne?: boolean;
  /** Rejects if refused. */
  save(values: string[]): Promise<unknown>;
}

const COMMAND = { ...CHECK_STYLES.verify, example: "npm test", isRun: true };

export function checkListsOf({ host, plan, item }: ItemProps<CheckHolder>): CheckList[] {
  if (REQUIREMENT.has(item)) {
    const requirement = item.ref;
    return [
      {
        ...CHECK_STYLES.forbid,
        help: "A regular expression. No line that a task adds to the rule's files may match it.",
        example: String.raw`console\.log`,
        values: item.note.forbid,
        save: (forbid) => runOperation(host, plan, updateRequirement, { requirement, forbid }),
      },
      {
        ...COMMAND,
        help: "It has to pass for the work that this rule binds. If the rule has files, only when one of them changed.",
        values: item.note.verify,
        save: (verify) => runOperation(host, plan, updateRequirement, { requirement, verify }),
      },
    ];
  }
  if (NODE.has(item)) {
    const save: CheckList["save"] = (verify) => runOperation(host, plan, updateNode, { node: item.ref, verify });
    return [{ ...COMMAND, help: "It has to pass before this node is done.", values: item.note.verify, save }];
  }
  const { verify, knownToFail, prepare } = item.note;
  return [
    {
      ...COMMAND,
      help: "It has to pass before any task is done.",
      values: verify,
      save: (verify) => runOperation(host, plan, updateProject, { verify }),
    },
    {
      label: "Known to fail",
      icon: "triangle-alert",
      help: "The exact text of one of the plan's commands. When it fails, it only warns.",
      example: COMMAND.example,
      values: knownToFail,
      save: (known_to_fail) => runOperation(host, plan, updateProject, { known_to_fail }),
    },
    {
      label: "Prepares a worktree",
      icon: "wrench",
      help: "A command that readies a new worktree for an agent.",
      example: "npm ci",
      values: prepare ? [prepare] : [],
      isRun: true,
      holdsOne: true,
      save: ([prepare = ""]) => runOperation(host, plan, updateProject, { prepare }),
    },
  ];
}
