import { readFrontmatter } from "./properties/frontmatter";
import { proseLines } from "./prose";

const WIKILINK = String.raw`\[\[([^[\]|#\n]*)((?:[|#][^[\]\n]*)?)\]\]`;
/** No path is longer, and the bound keeps a line of unclosed brackets from taking quadratic time. */
const URL = String.raw`(?:[^()#<"\n]|\([^()\n]*\)){0,1000}?`;
const MARKDOWN_LINK = String.raw`(\[[^[\]\n]*\]\()(?:<([^<>#\n]*)(?=[#>])|(${URL}))((?:#[^()\n]*|>?(?: "[^"()\n]*")?)\))`;
const LINK = new RegExp(`${WIKILINK}|${MARKDOWN_LINK}`, "g");
/** In YAML's single quotes, an apostrophe is written twice. */
const SINGLE_QUOTED = /^((?:[^'":]*:|[ \t]*-)[ \t]+(?:\[(?!\[)[ \t]*)?)('.*')/;

/** Inside a table, the bar before an alias has a backslash in front of it. */
const wikiTarget = (typed: string): string => typed.replace(/\\$/, "").trim();

function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

/** The notes that a property's value names: each link in it, or else the value itself as a bare title or id. */
export function targetsIn(value: string): string[] {
  const targets: string[] = [];
  if (value.includes("[")) {
    LINK.lastIndex = 0;
    for (let match = LINK.exec(value); match; match = LINK.exec(value)) {
      targets.push(match[1] === undefined ? decoded(match[4] ?? match[5] ?? "").trim() : wikiTarget(match[1]));
    }
  }
  return (targets.length > 0 ? targets : [value.trim()]).filter(Boolean);
}

/** Gives each link the target that `retarget` answers with, keeping its heading and alias. Code is left alone. */
export function rewriteLinks(text: string, retarget: (target: string) => string | undefined): string {
  const rewrite = (
    link: string,
    wiki?: string,
    rest?: string,
    lead?: string,
    angled?: string,
    url?: string,
    tail?: string,
  ): string => {
    const target = wiki === undefined ? decoded(angled ?? url ?? "") : wikiTarget(wiki);
    const next = target === "" || target.includes("://") ? undefined : retarget(target);
    if (next === undefined) return link;
    if (wiki !== undefined) return `[[${next}${wiki.endsWith("\\") ? "\\" : ""}${rest}]]`;
    const escaped = next.replace(/[ ()%']/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
    return `${lead}${angled === undefined ? escaped : `<${next}`}.md${tail}`;
  };
  const rewriteQuoted = (_all: string, lead: string, scalars: string): string =>
    lead +
    scalars.replace(/'((?:[^']|'')*)'/g, (_scalar, inner: string) => {
      return `'${inner.replaceAll("''", "'").replace(LINK, rewrite).replaceAll("'", "''")}'`;
    });
  if (text.replace(LINK, rewrite) === text && !text.includes("''")) return text;

  const propertiesEnd = readFrontmatter(text)?.bodyStart ?? 0;
  let result = "";
  let done = 0;
  for (const { start, end } of proseLines(text)) {
    const line = text.slice(start, end);
    result += text.slice(done, start);
    if (end <= propertiesEnd && SINGLE_QUOTED.test(line)) result += line.replace(SINGLE_QUOTED, rewriteQuoted);
    else {
      const parts = line.split(/(`[^`\n]*`)/);
      result += parts.map((part, at) => (at % 2 ? part : part.replace(LINK, rewrite))).join("");
    }
    done = end;
  }
  return result + text.slice(done);
}

/** The text with every link replaced by the same placeholder, which keeps only an alias. */
export function withoutLinkTargets(text: string): string {
  return text.replace(LINK, (link, wiki?: string, rest?: string, lead?: string) => {
    if (wiki !== undefined) return `[[${rest}]]`;
    return link.includes("://") ? link : `${lead})`;
  });
}
