/** The project and the notes that the person is looking at, shared by all views. */
export class Selection {
  /** The project's folder. */
  project: string | undefined;
  /** Each an `Item.ref`. The last is the one that the inspector shows. */
  selection: readonly string[] = [];
  private readonly listeners = new Set<() => void>();

  select(project: string, selection: readonly string[]): void {
    if (project === this.project && selection.join("\n") === this.selection.join("\n")) return;
    this.project = project;
    this.selection = selection;
    for (const listener of this.listeners) listener();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
