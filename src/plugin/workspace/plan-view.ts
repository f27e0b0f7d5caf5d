import { ItemView, Scope, type Modifier, type ViewStateResult, type WorkspaceLeaf } from "obsidian";
import type { ViewDefinition } from "../../views/view";
import type { LazyHost } from "../host/lazy-host";
import { leafTypeOf } from "./open-view";
import { ViewContainer } from "./view-container";

/** Keys that the views use and Obsidian would otherwise take. Escape, for example, would switch to the last note. */
const CAPTURED_KEYS: [Modifier[], string][] = [
  [[], "Escape"],
  [[], "F2"],
  [["Mod"], "Enter"],
  [["Mod"], "F"],
];

/** These also work while nothing in the tab has the focus. */
const UNDO_KEYS: [Modifier[], string][] = [
  [["Mod"], "Z"],
  [["Mod", "Shift"], "Z"],
  [["Mod"], "Y"],
];

/** A tab that shows one of our views. */
export abstract class PlanView extends ItemView {
  protected viewContainer: ViewContainer | undefined;

  override getState(): Record<string, unknown> {
    return { ...this.viewContainer?.state };
  }
}

/** A class for each view, since Obsidian asks for the type before a constructor could store it. */
export function createPlanView(
  leaf: WorkspaceLeaf,
  definition: ViewDefinition,
  host: LazyHost,
  titleOf: (view: ViewDefinition) => string,
): PlanView {
  return new (class extends PlanView {
    getViewType(): string {
      return leafTypeOf(definition.type);
    }

    getDisplayText(): string {
      return titleOf(definition);
    }

    override getIcon(): string {
      return definition.icon;
    }

    override onload(): void {
      super.onload();
      this.contentEl.addClass("va-leaf");
      this.scope = new Scope(this.app.scope);
      for (const [modifiers, key] of CAPTURED_KEYS) this.scope.register(modifiers, key, () => true);
      for (const [modifiers, key] of UNDO_KEYS) {
        this.scope.register(modifiers, key, (event) => (this.viewContainer?.onUndoKey(event), true));
      }
    }

    /** The view is drawn here, since `onOpen` comes before the saved state does. */
    override setState(state: object | undefined, result: ViewStateResult): Promise<void> {
      const save = (): void => void this.app.workspace.requestSaveLayout();
      if (this.viewContainer) this.viewContainer.setState({ ...state });
      else this.viewContainer = this.addChild(new ViewContainer(this.contentEl, host, definition, { ...state }, save));
      return super.setState(state, result);
    }
  })(leaf);
}
