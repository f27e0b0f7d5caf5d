import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../domain/ids";
import { dataFolder } from "../config/data-folder";

export const copiesFolder = (): string => join(dataFolder(), "copies");

/** Holds one vault's safety copy. */
export const copyFolderOf = (vault: string): string => join(copiesFolder(), digest(vault));

/** Says whose copy a folder holds. It is written once the copy has a version. */
export const ORIGIN_FILE = "origin.json";

export const hasCopy = (vault: string): boolean => existsSync(join(copyFolderOf(vault), ORIGIN_FILE));
