import { bulkUpdateNodes } from "../hierarchy/bulk-update-nodes";
import { deleteNode } from "../hierarchy/delete-node";
import { moveNode } from "../hierarchy/move-node";
import { updateNode } from "../hierarchy/update-node";
import type { Operation } from "../operation";
import { updateProject } from "../project/update-project";
import { addRequirement } from "../requirements/add-requirement";
import { updateRequirement } from "../requirements/update-requirement";

/** The only calls that a proposal may hold. Each means the same on any machine, and changes nothing but the plan. */
export const PROPOSABLE: readonly Operation[] = [
  addRequirement,
  updateRequirement,
  updateNode,
  bulkUpdateNodes,
  moveNode,
  deleteNode,
  updateProject,
];
