import type { ElementContent, RootContent } from "hast";
import bash from "highlight.js/lib/languages/bash";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";

/** The grammars backtrack, so a long line, such as minified code, stays plain. */
const MAX_LINE_CHARS = 400;

// prettier-ignore
const lowlight = createLowlight({
  bash, cpp, csharp, css, go, ini, java, json, kotlin, php, python, ruby, rust, sql, swift, typescript, xml, yaml,
});
lowlight.registerAlias({ typescript: ["js", "jsx", "mjs", "cjs"], cpp: ["c"], xml: ["vue", "svelte"], css: ["scss"] });

/** A piece of a line, and highlight.js's classes for it. It is text, and is never read as HTML. */
export interface Token {
  readonly text: string;
  readonly classes?: string;
}

/** The tokens of each of some neighbouring lines, in the language that the file's ending names. */
export function highlight(path: string, lines: readonly string[]): Token[][] {
  const language = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  if (!/^\w+$/.test(language) || !lowlight.registered(language)) return lines.map((text) => [{ text }]);
  const isLong = (line: string): boolean => line.length > MAX_LINE_CHARS;
  const tokens: Token[][] = [[]];
  const visit = (node: RootContent | ElementContent, classes?: string): void => {
    if (node.type === "element") {
      for (const child of node.children) visit(child, (node.properties.className as string[]).join(" "));
    } else if (node.type === "text") {
      node.value.split("\n").forEach((text, at) => {
        if (at > 0) tokens.push([]);
        if (text) tokens.at(-1)!.push({ text, classes });
      });
    }
  };
  for (const node of lowlight.highlight(language, lines.map((line) => (isLong(line) ? "" : line)).join("\n")).children)
    visit(node);
  return lines.map((text, at) => (isLong(text) ? [{ text }] : (tokens[at] ?? [])));
}
