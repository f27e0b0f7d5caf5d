/** Each is set well above real use. Input past one is refused, and output past one is cut or paged. */
export const LIMITS = {
  noteBytes: 2_000_000,
  propertiesChars: 200_000,
  yamlAliases: 100,
  titleChars: 1_000,
  lessonChars: 4_000,
  globChars: 1_000,
  patternChars: 1_000,
  depth: 64,
  nodesPerCall: 5_000,
  nodesPerImport: 200_000,
  importBytes: 200_000_000,
  messageBytes: 8_000_000,
  replyChars: 30_000,
  /** The reply of `get_project_context`. */
  contextChars: 16_000,
  /** How long an MCP call waits for commands. Clients give up at 60. */
  commandWaitSeconds: 50,
  /** How long `await_research` may be asked to wait. */
  waitSeconds: 3_600,
} as const;

/** In UTF-8. A character of a string has at most three bytes, so most texts need not be encoded. */
export function exceedsBytes(text: string, maxBytes: number): boolean {
  return text.length * 3 > maxBytes && new TextEncoder().encode(text).length > maxBytes;
}
