import type { InputOf, Operation, ResultOf } from "../operations/operation";
import type { Session } from "../operations/session";
import type { VaultIndex } from "../store/vault-index";
import type { IconName } from "./controls/icons";
import type { Selection } from "./selection";

export interface MenuEntry {
  readonly title: string;
  readonly icon?: IconName;
  readonly checked?: boolean;
  /** Entries with the same section are grouped, with a separator between groups. */
  readonly section?: string;
  run(): unknown;
}

/** Where a menu opens. `within` is any element of the target window, which in Obsidian may be a pop-out. */
export interface MenuPosition {
  readonly x: number;
  readonly y: number;
  readonly within: Element;
}

/** A button in a notice. */
export interface NoticeAction {
  readonly label: string;
  /** Hides the notice before its time. */
  readonly signal?: AbortSignal;
  run(): unknown;
}

/** All that the views know of the program around them, which is Obsidian or a browser page. */
export interface Host {
  /** Always current. Views only read it; every edit goes through `run`. */
  readonly index: VaultIndex;
  readonly selection: Selection;
  /** Called once for each batch of changes to the projects' files. */
  subscribe(listener: (paths: ReadonlySet<string>) => void): () => void;
  onThemeChange(listener: () => void): () => void;
  /** Runs an operation, and rejects if it is refused. When it resolves, `index` already shows the change. Only Obsidian reports `progress`. */
  run<O extends Operation>(operation: O, input: InputOf<O>, progress?: Session["progress"]): Promise<ResultOf<O>>;

  /** Opens the note in Obsidian's editor, or on the browser page in the inspector. */
  openNote(path: string, event?: MouseEvent): void;
  /** Obsidian's hover preview. */
  previewNote?(path: string, event: MouseEvent, target: HTMLElement): void;
  /** Brings a view to the front, and merges `state` into its state. */
  openView(type: string, state?: object): void;
  notify(message: string, action?: NoticeAction): void;
  showMenu(entries: readonly MenuEntry[], place: MenuPosition): void;
  /** Renders into `element` and returns a clean-up function. Must never run code from the text. */
  renderMarkdown(markdown: string, element: HTMLElement, sourcePath: string): () => void;
  saveFile(name: string, content: Blob): Promise<void>;

  /** Local storage: small values kept on this device, outside the vault. */
  loadLocal(key: string): string | undefined;
  saveLocal(key: string, value: string): void;
}
