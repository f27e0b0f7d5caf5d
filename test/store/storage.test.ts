import { describe, test } from "vitest";
import { DiskStorage } from "../../src/disk/disk-storage";
import { MemoryStorage } from "../support/memory-storage";
import { STORAGE_CONTRACT, type Subject } from "../support/storage-contract";
import { makeVault } from "../support/vault";

const inMemory = (storage: MemoryStorage): Subject => ({ storage, edit: (path, text) => storage.edit(path, text) });

const subjects: Record<string, () => Subject> = {
  "in memory": () => inMemory(new MemoryStorage()),
  "in memory, ignoring case": () => inMemory(new MemoryStorage({}, true)),
  "on disk": () => {
    const vault = makeVault();
    return { storage: new DiskStorage(vault.path), edit: (path, text) => vault.write(path, text) };
  },
};

describe.each(Object.entries(subjects))("a storage %s", (_where, subject) => {
  test.each(Object.entries(STORAGE_CONTRACT))("%s", (_name, check) => check(subject()));
});
