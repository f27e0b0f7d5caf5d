import { applyDiagram } from "./canvas/apply-diagram";
import { listCanvases } from "./canvas/list-canvases";
import { checkWork } from "./checks/check-work";
import { getEnforcement } from "./checks/get-enforcement";
import { getProjectContext } from "./context/get-project-context";
import { getDigest } from "./digest/get-digest";
import { getUnloggedCommits } from "./digest/get-unlogged-commits";
import { recordLook } from "./digest/last-look";
import { createDiagram } from "./documents/create-diagram";
import { createDoc } from "./documents/create-doc";
import { getDoc } from "./documents/get-doc";
import { tickBox } from "./documents/tick-box";
import { updateDoc } from "./documents/update-doc";
import { addNode } from "./hierarchy/add-node";
import { buildHierarchy } from "./hierarchy/build-hierarchy";
import { bulkUpdateNodes } from "./hierarchy/bulk-update-nodes";
import { deleteNode } from "./hierarchy/delete-node";
import { getNode } from "./hierarchy/get-node";
import { moveNode } from "./hierarchy/move-node";
import { setDependencies } from "./hierarchy/set-dependencies";
import { updateNode } from "./hierarchy/update-node";
import { getChange } from "./history/get-change";
import { getChanges } from "./history/get-changes";
import { redoChange } from "./history/redo-change";
import { undoChange } from "./history/undo-change";
import { remember } from "./lessons/remember";
import type { Operation } from "./operation";
import { createProject } from "./project/create-project";
import { listProjects } from "./project/list-projects";
import { updateProject } from "./project/update-project";
import { validateProject } from "./project/validate-project";
import { decideProposal } from "./proposals/decide-proposal";
import { reconcileProject } from "./reconcile/reconcile-project";
import { getStoryMap } from "./releases/get-story-map";
import { moveCard } from "./releases/move-card";
import { planRelease } from "./releases/plan-release";
import { addRequirement } from "./requirements/add-requirement";
import { getRequirements } from "./requirements/get-requirements";
import { updateRequirement } from "./requirements/update-requirement";
import { getDiff } from "./review/get-diff";
import { getMergedWork } from "./review/get-merged-work";
import { sendBack } from "./review/send-back";
import { getRuns } from "./run/get-runs";
import { previewRun } from "./run/preview-run";
import { startRun } from "./run/start-run";
import { stopRun } from "./run/stop-run";
import { searchProject } from "./search/search-project";
import { getSharing } from "./sharing/get-sharing";
import { syncPlan } from "./sharing/sync-plan";
import { exportPlan } from "./transfer/export-plan";
import { importPlan } from "./transfer/import-plan";
import { blockTask } from "./work/block-task";
import { completeTask } from "./work/complete-task";
import { getClaims } from "./work/get-claims";
import { getNextTask } from "./work/get-next-task";
import { logProgress } from "./work/log-progress";
import { pauseTask } from "./work/pause-task";
import { startTask } from "./work/start-task";
import { advanceWorkflow } from "./workflow/advance-workflow";
import { awaitResearch } from "./workflow/await-research";
import { dispatchResearch } from "./workflow/dispatch-research";
import { getWorkflow } from "./workflow/get-workflow";
import { startWorkflow } from "./workflow/start-workflow";
import { submitArchitecture } from "./workflow/submit-architecture";
import { submitResearch } from "./workflow/submit-research";

/** What an agent is offered, in the order of its tool list. */
export const TOOLS: readonly Operation[] = [
  listProjects,
  createProject,
  getProjectContext,
  searchProject,
  validateProject,
  getChanges,
  undoChange,
  getNextTask,
  startTask,
  logProgress,
  remember,
  blockTask,
  pauseTask,
  checkWork,
  completeTask,
  buildHierarchy,
  getNode,
  updateNode,
  bulkUpdateNodes,
  moveNode,
  deleteNode,
  setDependencies,
  planRelease,
  getStoryMap,
  addRequirement,
  updateRequirement,
  getRequirements,
  createDoc,
  getDoc,
  updateDoc,
  createDiagram,
  reconcileProject,
  applyDiagram,
  startWorkflow,
  getWorkflow,
  dispatchResearch,
  awaitResearch,
  submitResearch,
  submitArchitecture,
  advanceWorkflow,
];

/** The tools, and what only the views and the command line use. */
export const OPERATIONS: readonly Operation[] = [
  ...TOOLS,
  addNode,
  moveCard,
  listCanvases,
  tickBox,
  updateProject,
  decideProposal,
  getClaims,
  getEnforcement,
  getDiff,
  getMergedWork,
  sendBack,
  getChange,
  redoChange,
  getDigest,
  getUnloggedCommits,
  recordLook,
  previewRun,
  startRun,
  getRuns,
  stopRun,
  importPlan,
  exportPlan,
  syncPlan,
  getSharing,
];
