import type * as Yaml from "yaml";
import type { Document, Node, ParsedNode } from "yaml";
import { LIMITS } from "../../domain/limits";
import { isNullWord, propertyKey, UNQUOTED_LINK, type Properties, type Span, type Value } from "./property";

export interface YamlError {
  readonly message: string;
  readonly offset: number;
}

const LINK_LINE = new RegExp(
  String.raw`^([ \t]*-[ \t]+|\w[\w -]*:[ \t]+)(${UNQUOTED_LINK})(?=[ \t]+#|[ \t]*\r?\n)`,
  "gm",
);
const MAX_NESTING = 200;

/** Loaded on first use, since most notes have only plain lines. `import()` would make every reader asynchronous. */
// eslint-disable-next-line @typescript-eslint/no-require-imports -- See above.
const loadYaml = (): typeof Yaml => require("yaml") as typeof Yaml;

/** Reads any YAML, keeping where each value stands. */
export function readYamlLines(text: string, span: Span): Properties | YamlError {
  return readMasking(text, span, () => true);
}

/** Unquoted links are masked as plain words while the parser runs. */
function readMasking(text: string, { start, end }: Span, isLink: (at: number) => boolean): Properties | YamlError {
  const { isMap, isScalar, isSeq, parseDocument } = loadYaml();
  const links = new Map<number, string>();
  const source = text.slice(start, end).replace(LINK_LINE, (line, lead: string, link: string, at: number) => {
    if (!isLink(at + lead.length)) return line;
    links.set(at + lead.length, link);
    return lead + "x".repeat(link.length);
  });
  if (new RegExp(String.raw`(?:[[{]\s*|[-?] +){${MAX_NESTING}}`).test(source)) {
    return { message: "They are nested too deeply", offset: start };
  }
  // Repeated keys are found below: the parser's own check takes quadratic time.
  const document = parseDocument(source, { schema: "failsafe", prettyErrors: false, uniqueKeys: false });
  const error = document.errors[0];
  if (error) return { message: error.message, offset: start + error.pos[0] };
  const aliases = new Map<unknown, Node | undefined>();
  const aliasError = source.includes("*") ? resolveAliases(document, aliases) : undefined;
  if (aliasError) return { ...aliasError, offset: start + aliasError.offset };
  // What looked like a link may be a line of a longer text.
  const whole = links.size > 0 ? wholeValues(document, links) : links;
  if (whole.size < links.size) return readMasking(text, { start, end }, (at) => whole.has(at));

  const properties: Properties = new Map();
  if (document.contents === null) return properties;
  if (!isMap(document.contents)) return { message: "They are not lines of `name: value`", offset: start };

  const scalarOf = (node: unknown): string | null | undefined => {
    const resolved = aliases.get(node) ?? node;
    if (!isScalar(resolved)) return resolved === null ? null : undefined;
    const value = String(resolved.value);
    // YAML takes an unquoted `!src/old/**` for a tag with no value.
    if (value === "" && resolved.tag?.startsWith("!")) return resolved.tag;
    return links.get(resolved.range?.[0] ?? -1) ?? (resolved.type === "PLAIN" && isNullWord(value) ? null : value);
  };
  const valueOf = (node: ParsedNode | null): Value | undefined => {
    const resolved = aliases.get(node) ?? node;
    if (!isSeq(resolved)) return scalarOf(resolved);
    const values = resolved.items.map(scalarOf).filter((value) => value !== null);
    return values.every((value) => value !== undefined) ? values : undefined;
  };
  const endOf = (node: ParsedNode): number => {
    const last = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
    if (last) return endOf(last);
    let at = node.range[1];
    // Not `trimEnd`: to YAML, Unicode's other spaces are text.
    while (/[ \t\r\n]/.test(source.charAt(at - 1))) at--;
    return start + at;
  };

  const typedKeys = new Set<string>();
  for (const { key, value } of document.contents.items) {
    const typed = isScalar(key) ? String(key.value) : "";
    if (typedKeys.has(typed)) return { message: `"${typed}" is given twice`, offset: start + key.range[0] };
    typedKeys.add(typed);
    const colonEnd = start + source.indexOf(":", key.range[1]) + 1;
    const isEmpty = value === null || value.range[0] === value.range[1];
    const items = isSeq(value) && !value.flow ? value.items : undefined;
    properties.set(propertyKey(typed), {
      value: properties.has(propertyKey(typed)) ? undefined : valueOf(value),
      start: start + key.range[0],
      colonEnd,
      end: isEmpty ? colonEnd : endOf(value),
      items: items?.map((item) => ({ value: scalarOf(item) ?? "", start: start + item.range[0], end: endOf(item) })),
    });
  }
  return properties;
}

function wholeValues(document: Document, links: ReadonlyMap<number, string>): Set<number> {
  const starts = new Set<number>();
  loadYaml().visit(document, {
    Scalar(_key, { range }) {
      if (range && links.get(range[0])?.length === range[1] - range[0]) starts.add(range[0]);
    },
  });
  return starts;
}

/** In one pass: the library walks the whole document for each alias. */
function resolveAliases(document: Document, aliases: Map<unknown, Node | undefined>): YamlError | undefined {
  const { visit } = loadYaml();
  let error: YamlError | undefined;
  const anchors = new Map<string, Node>();
  visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_key, alias) {
      aliases.set(alias, anchors.get(alias.source));
      const offset = alias.range?.[0] ?? 0;
      if (aliases.size > LIMITS.yamlAliases)
        error = { message: `More than ${LIMITS.yamlAliases} YAML aliases`, offset };
      else if (!aliases.get(alias)) error = { message: "A value that starts with * needs quotes", offset };
      return error && visit.BREAK;
    },
  });
  return error;
}
