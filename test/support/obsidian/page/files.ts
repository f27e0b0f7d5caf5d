import type * as api from "obsidian";
import { Strict } from "./strict";

/** The object stays the same when its file is renamed. */
export class TAbstractFile extends Strict implements api.TAbstractFile {
  parent: TFolder | null = null;

  constructor(
    public vault: api.Vault,
    public path: string,
  ) {
    super();
  }

  get name() {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }
}

export class TFile extends TAbstractFile implements api.TFile {
  stat = { ctime: 0, mtime: 0, size: 0 };

  get basename() {
    return this.name.replace(/\.[^.]*$/, "");
  }

  get extension() {
    return this.name.slice(this.basename.length + 1);
  }
}

export class TFolder extends TAbstractFile implements api.TFolder {
  children: TAbstractFile[] = [];

  isRoot() {
    return this.path === "/";
  }
}
