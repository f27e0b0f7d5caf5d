import type { InputOf, Operation, ResultOf } from "../operations/operation";
import type { VaultIndex } from "../store/vault-index";
import type { IconName } from "./controls/icons";
import type { Selection } from "./selection";

export interface MenuEntry {
  readonly title: string;
  readonly icon?: IconName;
  readonly checked?: boolean;
  /** Entries of one section stand together. */
  readonly section?: string;
  run(): unknown;
}

/** Where a menu opens, in the coordinates of the window that `within` is in. */
export interface MenuPlace {
  readonly x: number;
  readonly y: number;
  readonly within: Element;
}

/** All that the views know of the program around them, which is Obsidian or a browser page. */
export interface Host {
  /** Always current. Views only read it; every edit goes through `run`. */
  readonly index: VaultIndex;
  readonly selection: Selection;
  /** Called once for each batch of changes to the projects' files. */
  subscribe(listener: (paths: ReadonlySet<string>) => void): () => void;
  onThemeChange(listener: () => void): () => void;
  /** Rejects with the refusal's message. When it resolves, `index` already shows the change. */
  run<O extends Operation>(operation: O, input: InputOf<O>): Promise<ResultOf<O>>;

  /** In Obsidian the editor, and in a browser the inspector. */
  openNote(path: string, event?: MouseEvent): void;
  /** Obsidian's hover preview. */
  previewNote?(path: string, event: MouseEvent, target: HTMLElement): void;
  /** Brings a view to the front, with `state` laid over its own. */
  openView(type: string, state?: object): void;
  notify(message: string): void;
  showMenu(entries: readonly MenuEntry[], place: MenuPlace): void;
  /** Fills `element`, and answers with the function that clears up. Nothing in the text may run. */
  renderMarkdown(markdown: string, element: HTMLElement, sourcePath: string): () => void;
  saveFile(name: string, content: Blob): Promise<void>;

  /** Small values that last on this device, such as when the person last looked. */
  recall(key: string): string | undefined;
  remember(key: string, value: string): void;
}
