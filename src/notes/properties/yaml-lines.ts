import { isAlias, isMap, isScalar, isSeq, parseDocument, visit, type Document, type ParsedNode } from "yaml";
import { LIMITS } from "../../domain/limits";
import { isNullWord, propertyKey, UNQUOTED_LINK, type Properties, type Span, type Value } from "./property";

export interface YamlError {
  readonly message: string;
  readonly offset: number;
}

const LINK_LINE = new RegExp(
  String.raw`^([ \t]*-[ \t]+|\w[\w -]*:[ \t]+)(${UNQUOTED_LINK})(?=[ \t]+#|[ \t]*\r?$)`,
  "gm",
);
const MOST_NESTING = 200;

/** Reads any YAML, keeping where each value stands. */
export function readYamlLines(text: string, { start, end }: Span): Properties | YamlError {
  const links = new Map<number, string>();
  const source = text.slice(start, end).replace(LINK_LINE, (_line, lead: string, link: string, at: number) => {
    links.set(at + lead.length, link);
    return lead + "x".repeat(link.length);
  });
  if (new RegExp(String.raw`(?:[[{]\s*|[-?] +){${MOST_NESTING}}`).test(source)) {
    return { message: "They are nested too deeply", offset: start };
  }
  // Repeated keys are found below: the parser's own check takes quadratic time.
  const document = parseDocument(source, { schema: "failsafe", prettyErrors: false, uniqueKeys: false });
  const error = document.errors[0];
  if (error) return { message: error.message, offset: start + error.pos[0] };
  const aliasError = source.includes("*") ? checkAliases(document) : undefined;
  if (aliasError) return { ...aliasError, offset: start + aliasError.offset };

  const properties: Properties = new Map();
  if (document.contents === null) return properties;
  if (!isMap(document.contents)) return { message: "They are not lines of `name: value`", offset: start };

  const scalarOf = (node: unknown): string | null | undefined => {
    const resolved = isAlias(node) ? node.resolve(document) : node;
    if (!isScalar(resolved)) return resolved === null ? null : undefined;
    const value = String(resolved.value);
    return links.get(resolved.range?.[0] ?? -1) ?? (resolved.type === "PLAIN" && isNullWord(value) ? null : value);
  };
  const valueOf = (node: ParsedNode | null): Value | undefined => {
    const resolved = isAlias(node) ? node.resolve(document) : node;
    if (!isSeq(resolved)) return scalarOf(resolved);
    const values = resolved.items.map(scalarOf).filter((value) => value !== null);
    return values.every((value) => value !== undefined) ? values : undefined;
  };
  const endOf = (node: ParsedNode): number => {
    const last = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
    return last ? endOf(last) : start + source.slice(0, node.range[1]).trimEnd().length;
  };

  const typedKeys = new Set<string>();
  for (const { key, value } of document.contents.items) {
    const typed = scalarOf(key) ?? "";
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

function checkAliases(document: Document): YamlError | undefined {
  let error: YamlError | undefined;
  let count = 0;
  visit(document, {
    Alias(_key, alias) {
      const offset = alias.range?.[0] ?? 0;
      if (++count > LIMITS.yamlAliases) error = { message: `More than ${LIMITS.yamlAliases} YAML aliases`, offset };
      else if (!alias.resolve(document)) error = { message: "A value that starts with * needs quotes", offset };
      return error && visit.BREAK;
    },
  });
  return error;
}
