/** A line of YAML with the lines indented below it. An item of a list has no key. */
export interface YamlLine {
  readonly key: string;
  readonly value: string;
  readonly children: YamlLine[];
}

const PAIR = /^(?:"([^"]*)"|'([^']*)'|([^#]*?))\s*:(?:\s+(.*))?$/;
const FLOW_PAIRS = /[\w-]+\s*:\s*(?:"[^"]*"|'[^']*'|\[[^\]]*\]|[^,}]*)/g;

function scalarIn(typed: string): string {
  const quoted = /^"((?:[^"\\]|\\.)*)"|^'((?:[^']|'')*)'/.exec(typed);
  return quoted ? (quoted[1] ?? quoted[2]!) : typed.replace(/(?:^|\s)#.*/, "").trim();
}

function flowMap(key: string, typed: string): YamlLine {
  return { key, value: "", children: (typed.match(FLOW_PAIRS) ?? []).map(readLine) };
}

function readLine(text: string): YamlLine {
  if (text.startsWith("{")) return flowMap("", text);
  const pair = PAIR.exec(text);
  if (!pair) return { key: "", value: scalarIn(text), children: [] };
  const [key, typed = ""] = [pair[1] ?? pair[2] ?? pair[3]!, pair[4]];
  return typed.startsWith("{") ? flowMap(key, typed) : { key, value: scalarIn(typed), children: [] };
}

/** The items of a list, whether they are on its own line or below it. */
export function itemsOf({ value, children }: YamlLine): string[] {
  const typed = [...value.replace(/^\[|\]$/g, "").split(","), ...children.map((child) => child.value)];
  return typed.map((item) => scalarIn(item.trim())).filter(Boolean);
}

/** Goes by indentation alone. Agents edit these files as text, and a parser would refuse a file for one bad line. */
export function readYamlOutline(yaml: string): YamlLine[] {
  const top: YamlLine[] = [];
  const open: { indent: number; line: YamlLine }[] = [];
  const add = (indent: number, line: YamlLine): void => {
    while (open.length > 0 && open.at(-1)!.indent >= indent) open.pop();
    const parent = open.at(-1)?.line;
    if (parent && /^[|>]/.test(parent.value)) return;
    (parent?.children ?? top).push(line);
    open.push({ indent, line });
  };
  for (const [, spaces = "", dash = "", text = ""] of yaml.matchAll(/^([ \t]*)(- +)?([^#\s].*)/gm)) {
    const line = readLine(text.trimEnd());
    // A list may be indented no further than its key.
    if (dash) add(spaces.length + 0.5, line.key ? { key: "", value: "", children: [] } : line);
    if (!dash || line.key) add(spaces.length + dash.length, line);
  }
  return top;
}
