import { isMarkdown } from "../domain/paths";
import { findLinks, WIKILINK, type LinkSyntax } from "./markdown/link-spans";
import { markdownParser } from "./markdown/parser";
import { mapSpans } from "./markdown/spans";
import { readFrontmatter } from "./properties/frontmatter";

/** No path is longer, and the bound keeps a line of unclosed brackets from taking quadratic time. */
const URL = String.raw`(?:[^()#<"\n]|\([^()\n]*\)){0,1000}?`;
const MARKDOWN_LINK = String.raw`(\[[^[\]\n]*\]\()(?:<([^<>#\n]*)(?=[#>])|(${URL}))((?:#[^()\n]*|>?(?: "[^"()\n]*")?)\))`;
/** For property values, which are not markdown. A stored digest depends on exactly what it matches. */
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
    for (const [, wiki, , , angled, url] of value.matchAll(LINK)) {
      targets.push(wiki === undefined ? decoded(angled ?? url ?? "").trim() : wikiTarget(wiki));
    }
  }
  return (targets.length > 0 ? targets : [value.trim()]).filter(Boolean);
}

export interface LinkContext {
  readonly syntax: LinkSyntax;
  readonly isProperty: boolean;
}

/** Returns a link's new target, without `.md`, or undefined to leave it. */
export type Retarget = (target: string, context: LinkContext) => string | undefined;

/** Changes the targets of a note's links, and no other byte. Code is left alone. */
export function rewriteLinks(text: string, retarget: Retarget): string {
  // In single quotes, a name with an apostrophe is spelt otherwise.
  if (!mayChange(text, retarget) && !text.includes("''")) return text;
  const bodyStart = readFrontmatter(text)?.bodyStart ?? 0;
  const body = text.slice(bodyStart);
  const links = mayChange(body, retarget) ? findLinks(body) : [];
  return (
    rewriteProperties(text.slice(0, bodyStart), retarget) +
    mapSpans(body, links, (typed, { syntax }) => rewriteTarget(typed, { syntax, isProperty: false }, retarget))
  );
}

const WIKILINKS = new RegExp(WIKILINK, "g");
const MAY_HAVE_PATH = /(?:\][(:]\s*|(?:href|src|poster)=["'])(?!https?:|\s)|srcset=/i;
const HAS_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

/** A cheap check that avoids parsing most of a vault. */
function mayChange(text: string, retarget: Retarget): boolean {
  if (MAY_HAVE_PATH.test(text)) return true;
  return (text.match(WIKILINKS) ?? []).some((link) => {
    const target = wikiTarget(link.slice(2, link.search(/[|#\]]/)));
    return target !== "" && retarget(target, { syntax: "wiki", isProperty: false }) !== undefined;
  });
}

function rewriteProperties(properties: string, retarget: Retarget): string {
  const rewrite = (typed: string, syntax: LinkSyntax): string =>
    rewriteTarget(typed, { syntax, isProperty: true }, retarget);
  const inValue = (value: string): string =>
    value.replace(
      LINK,
      (_link, wiki?: string, rest?: string, lead?: string, angled?: string, url?: string, tail?: string) => {
        if (wiki !== undefined) return `[[${wiki.replace(/^.*[^\\]/, (typed) => rewrite(typed, "wiki"))}${rest}]]`;
        return `${lead}${angled === undefined ? rewrite(url ?? "", "url") : `<${rewrite(angled, "angled")}`}${tail}`;
      },
    );
  const inSingleQuotes = (_all: string, lead: string, scalars: string): string =>
    lead +
    scalars.replace(/'((?:[^']|'')*)'/g, (_scalar, inner: string) => {
      return `'${inValue(inner.replaceAll("''", "'")).replaceAll("'", "''")}'`;
    });
  return properties.replace(/[^\n]+/g, (line) =>
    SINGLE_QUOTED.test(line) ? line.replace(SINGLE_QUOTED, inSingleQuotes) : inValue(line),
  );
}

/** A link's target as it should be typed from now on. It keeps its `.md`, or its lack of one. */
function rewriteTarget(typed: string, context: LinkContext, retarget: Retarget): string {
  const isWiki = context.syntax === "wiki";
  const unescaped = isWiki || !/[\\&]/.test(typed) ? typed : markdownParser().utils.unescapeAll(typed);
  const target = (isWiki ? typed : decoded(unescaped)).trim();
  const next = target === "" || (!isWiki && HAS_SCHEME.test(typed)) ? undefined : retarget(target, context);
  if (next === undefined) return typed;
  const path = next + (isMarkdown(target) ? target.slice(-3) : "");
  if (isWiki) return path;
  const special = context.syntax === "angled" ? /[<>#]|%(?=[\da-f]{2})/gi : /[ ()%'"<>#]/g;
  return path.replace(special, (char) => `%${char.charCodeAt(0).toString(16)}`);
}

/** The text with every link replaced by the same placeholder, which keeps only an alias. */
export function withoutLinkTargets(text: string): string {
  return text.replace(LINK, (link, wiki?: string, rest?: string, lead?: string) => {
    if (wiki !== undefined) return `[[${rest}]]`;
    return link.includes("://") ? link : `${lead})`;
  });
}
