import { existsSync, mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "../../domain/refusal";
import { vanishedPlanNotice } from "../../operations/context/missing-plan";
import { parseInput, requireText } from "../../operations/input";
import { projectsNamed } from "../../operations/plans";
import { createProject, makeEmptyProject } from "../../operations/project/create-project";
import type { Session } from "../../operations/session";
import { label, lines, paragraphs } from "../../operations/text-format";
import { BRIDGE_COPY } from "../../repository/bridge-command";
import { checkoutOf, inMainCheckout } from "../../repository/checkout";
import { namedVault, newVaultIn, vaultBeside, workingFolder } from "../../repository/locate-vault";
import { pathWithin } from "../../repository/path-spelling";
import { safePath } from "../../repository/symlinks";
import { isEmptyOrMissing } from "../../repository/vault-folder";
import { checkTitleText } from "../../store/plan-change";
import { openSession } from "../open-session";
import { CLAUDE_SETTINGS_FILE, fileDisablingHooks, hooksStep } from "./claude-hooks";
import { folderToSetUp } from "./folder-to-set-up";
import { MCP_FILE, serverStep } from "./mcp-server";
import { registerMergeDriver } from "./merge-driver";
import { vaultStep } from "./new-vault";
import { pluginStep } from "./obsidian-plugin";
import { pointerStep } from "./vault-pointer";
import { setVerifyCommand } from "./verify-command";

export interface SetUpOptions {
  readonly vault?: string;
  readonly project?: string;
  readonly scheme?: string;
  readonly verify?: string;
  readonly tracked?: boolean;
  readonly restore?: boolean;
  readonly from?: string;
  readonly mcp: boolean;
}

/**
 * Does the parts of `init` that are not done yet, and returns its report. Each step reads its files before any step
 * writes, so that a refusal leaves nothing half done.
 */
export async function setUp(folder: string | undefined, options: SetUpOptions): Promise<string> {
  const code = folder === undefined ? folderToSetUp(workingFolder()) : safePath(folder);
  const mainCode = inMainCheckout(code);
  if (options.from !== undefined && !options.restore) throw new Refusal("set-up", "--from goes with --restore.");
  const known = options.vault === undefined ? vaultBeside(mainCode) : namedVault(options.vault, mainCode);
  const usual = (): string => safePath(newVaultIn(mainCode), mainCode);
  const restoring = options.restore
    ? await (await import("./restore")).restoreStep(mainCode, known, usual, options.from)
    : undefined;
  const vault = restoring?.vault ?? known ?? usual();
  const location = { vault, code, mainCode };
  const isInCode = pathWithin(mainCode, vault) !== undefined;
  for (const path of [code, vault])
    if (statSync(path, { throwIfNoEntry: false })?.isFile())
      throw new Refusal("set-up", `${path} is a file, not a folder.`);
  if (options.tracked && !isInCode) throw new Refusal("set-up", `--tracked needs a vault inside ${mainCode}.`);
  if (options.tracked && vault !== mainCode && existsSync(join(vault, ".git"))) {
    throw new Refusal(
      "set-up",
      `${vault} is a git repository of its own. To keep it with the code, move its .git folder away and take it out of .gitignore.`,
    );
  }

  const session = openSession(location, { role: "shell" });
  const wanted = parseInput(createProject, { title: options.project ?? basename(mainCode), scheme: options.scheme });
  checkTitleText(wanted.title);
  const verify = options.verify === undefined ? undefined : requireText("--verify", options.verify);
  if (wanted.scheme === "custom")
    throw new Refusal("set-up", "A custom scheme needs levels: call create_project with them.");
  const findProject = (): Promise<string | undefined> =>
    projectFor(session, wanted.title, options.project !== undefined, isInCode);
  const present = restoring ? undefined : await findProject();
  const vanished = restoring ? undefined : await vanishedPlanNotice(session);
  if (!restoring && !present && !vanished && options.project === undefined) await requireNoTeamPlan(session);
  const isNew = isEmptyOrMissing(vault) && !existsSync(join(vault, ".obsidian"));
  const makeVault = isNew
    ? vaultStep(location, { hasOwnRepository: !options.tracked, isRestored: Boolean(restoring) })
    : () => [];
  const installPlugin = pluginStep(location);
  const pointToVault = pointerStep(vault, mainCode);
  const addServer = options.mcp ? serverStep(code, hooksStep(code)) : () => [];

  mkdirSync(code, { recursive: true });
  const steps = [...(await makeVault()), ...(await installPlugin()), ...pointToVault()];
  if (restoring) steps.push(...(await restoring.run(session)));
  const existing = restoring ? await findProject() : present;
  const project = existing ?? label(await makeEmptyProject(wanted, session));
  if (!existing) steps.push(`Created the project ${project}`);
  steps.push(...(await registerMergeDriver(session, location, options.tracked ?? false)));
  const serverSteps = addServer();
  const done = [...steps, ...serverSteps, ...(verify ? [await setVerifyCommand(session, project, verify)] : [])];
  const hasCopy = options.mcp && existsSync(join(code, BRIDGE_COPY));
  const disabling = options.mcp && fileDisablingHooks(code);
  return paragraphs(
    lines(
      ...done,
      existing && `${done.length > 0 ? "Using" : "Nothing to do: all is set up for"} the project ${existing}`,
    ),
    vanished,
    disabling &&
      `The hooks won't run, because ${disabling} has "disableAllHooks": true. Until you remove that, an agent is told the plan's rules only when it asks.`,
    lines(
      "Next:",
      await (await import("./found-plans")).foundPlansLine(code),
      `- ${options.mcp ? `Start your agent in ${code}, approve the server, and ask` : "Ask your agent"}: "Map this code into the plan, then plan my next feature."`,
      `- Open ${vault} as a vault in Obsidian and trust its plugin${hasCopy ? `, or run: node ${BRIDGE_COPY} serve` : "."}`,
      hasCopy &&
        serverSteps.length > 0 &&
        checkoutOf(code) &&
        `- Commit ${MCP_FILE}, ${CLAUDE_SETTINGS_FILE}, ${BRIDGE_COPY} and ${options.tracked ? "the vault" : ".gitignore"}, for teammates and worktrees.`,
    ),
  );
}

/** Without a name, any project of a vault inside the code will do, since a clone's folder may be named anything. */
function projectFor(session: Session, title: string, isNamed: boolean, isInCode: boolean): Promise<string | undefined> {
  return session.store.read((index) => {
    const own = isNamed ? undefined : index.plans.find((plan) => session.workspace?.isFor(plan));
    const plan = own ?? projectsNamed(index, title)[0] ?? (isInCode && !isNamed ? index.plans[0] : undefined);
    const repo = plan?.project.note.repo;
    if (plan && repo !== undefined && !isNamed && !isInCode && !own) {
      throw new Refusal(
        "set-up",
        `The vault's project ${plan.project.title} is for the code at ${repo}. Name a new project with --project, or name that one to use it anyway.`,
      );
    }
    return plan && label(plan.project);
  });
}

/** A new project would stand beside the team's, and agents could not tell which to use. */
async function requireNoTeamPlan({ workspace }: Session): Promise<void> {
  const team = await workspace?.teamPlan();
  if (team)
    throw new Refusal(
      "set-up",
      `${team.cause} To start another, name it with --project. ${team.advice} ${team.command}`,
    );
}
