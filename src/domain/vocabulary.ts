export const STATUSES = ["draft", "todo", "in-progress", "blocked", "in-review", "done", "cancelled"] as const;
export type Status = (typeof STATUSES)[number];

export const PRIORITIES = ["P1", "P2", "P3"] as const;
export type Priority = (typeof PRIORITIES)[number];
export const DEFAULT_PRIORITY: Priority = "P2";

export const REQUIREMENT_KINDS = ["FR", "NFR", "SAR", "CON"] as const;
export type RequirementKind = (typeof REQUIREMENT_KINDS)[number];

export const REQUIREMENT_STATUSES = ["proposed", "active", "retired"] as const;
export type RequirementStatus = (typeof REQUIREMENT_STATUSES)[number];

export const PROPOSAL_STATUSES = ["proposed", "accepted", "rejected"] as const;

export const RELEASE_STATUSES = ["planned", "shipped"] as const;
export type ReleaseStatus = (typeof RELEASE_STATUSES)[number];

export const SCHEMES = ["agile", "safe", "simple", "custom"] as const;
export type Scheme = (typeof SCHEMES)[number];

export const SCHEME_LEVELS: Record<Exclude<Scheme, "custom">, readonly string[]> = {
  agile: ["epic", "feature", "story", "task"],
  safe: ["initiative", "epic", "feature", "story", "task"],
  simple: ["category", "item"],
};

/** The `architect:` value that this release reads and writes. */
export const FORMAT_VERSION = 1;

export const PHASES = ["product_management", "architecting", "planning", "implementing", "completing", "done"] as const;
export type Phase = (typeof PHASES)[number];
