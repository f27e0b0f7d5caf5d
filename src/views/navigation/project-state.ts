import type { ViewState } from "../view";

/**
 * A view's state as its host saves it. Each project has its own search, filters and folds, by its folder. Keys beside
 * `byProject` are a host's request, such as a node to focus on, and count for the project that is shown next.
 */
export interface SavedState extends ViewState {
  readonly byProject?: Readonly<Record<string, ViewState>>;
}

export function stateOfProject({ byProject, ...requested }: SavedState, folder: string): ViewState {
  return { ...byProject?.[folder], ...requested };
}

/** A view that is fixed on one project, as in a note, has only one state. */
export function withProjectState(saved: SavedState, folder: string | undefined, patch: SavedState): SavedState {
  const merged = { ...saved, ...patch };
  if (folder === undefined || merged.project !== undefined) return merged;
  return { byProject: { ...merged.byProject, [folder]: stateOfProject(merged, folder) } };
}
