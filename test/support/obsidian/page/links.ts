const nameOf = (path: string) => path.replace(/^.*\/|\.md$/g, "");

/** What Obsidian makes of the links to a renamed note, in a vault where no two notes share a name. */
export function withRenamedLinks(text: string, from: string, to: string) {
  const [before, after] = [nameOf(from), nameOf(to)];
  const renamed = (shown: string) => (shown === before ? after : shown);
  return text
    .replace(/\[\[([^\]|#]+)(#[^\]|]*)?(?:\|([^\]]*))?\]\]/g, (link, target: string, heading = "", alias?: string) => {
      if (nameOf(target) !== before) return link;
      const path = target.includes("/") ? to.replace(/\.md$/, "") : after;
      return `[[${path}${heading}${alias === undefined ? "" : `|${renamed(alias)}`}]]`;
    })
    .replace(/\[([^\]]*)\]\(([^):]+\.md)\)/g, (link, shown: string, url: string) =>
      nameOf(decodeURI(url)) === before ? `[${renamed(shown)}](${encodeURI(after)}.md)` : link,
    );
}
