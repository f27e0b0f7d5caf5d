/** The project and the notes that the person is looking at, shared by all views. */
export class Selection {
  /** The project's folder. */
  project: string | undefined;
  /** The `Item.ref` of each selected note. The inspector shows the last one. */
  refs: readonly string[] = [];
  /** The ref of the note that the person has just added, until the selection changes. */
  added: string | undefined;
  private readonly listeners = new Set<() => void>();

  select(project: string, refs: readonly string[]): void {
    if (project === this.project && refs.join("\n") === this.refs.join("\n")) return;
    this.project = project;
    this.refs = refs;
    this.markAdded(undefined);
  }

  markAdded(ref: string | undefined): void {
    this.added = ref;
    for (const listener of this.listeners) listener();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
