import markdownIt from "markdown-it";
import { targetsIn } from "../../../notes/links";

/** Raw HTML is escaped, and a single newline is a line break, as in Obsidian. */
const parser = markdownIt({ html: false, breaks: true, linkify: true });

const WIKILINK = /!?\[\[([^[\]|\n]+)(?:\|([^[\]\n]*))?\]\]/y;

parser.inline.ruler.before("link", "wikilink", (state, silent) => {
  WIKILINK.lastIndex = state.pos;
  const [link, target = "", alias] = WIKILINK.exec(state.src) ?? [];
  if (!link || state.pos + link.length > state.posMax) return false;
  if (!silent) {
    state.push("link_open", "a", 1).attrSet("data-href", targetsIn(link)[0] ?? "");
    state.push("text", "", 0).content = alias || target.replace(/^#/, "").replaceAll("#", " › ");
    state.push("link_close", "a", -1);
  }
  state.pos += link.length;
  return true;
});

/** Markdown as elements with Obsidian's classes. A diagram is left as its source, in a `figure.mermaid`. */
export function toElements(markdown: string, openLink: (target: string) => void): Node[] {
  // A document from DOMParser loads nothing, so images can be taken out before they are fetched.
  const { body } = new DOMParser().parseFromString(parser.render(markdown), "text/html");
  for (const image of body.querySelectorAll("img:not([src^='data:'])")) image.replaceWith(linkTo(image));
  for (const link of body.querySelectorAll("a")) attachLinkHandler(link, openLink);
  for (const item of body.querySelectorAll("li")) addCheckbox(item);
  for (const code of body.querySelectorAll("pre > code.language-mermaid")) {
    const figure = Object.assign(document.createElement("figure"), { className: "mermaid" });
    figure.dataset.source = code.textContent;
    code.parentElement?.replaceWith(figure);
  }
  return [...body.childNodes];
}

function linkTo(image: Element): HTMLAnchorElement {
  const link = document.createElement("a");
  link.setAttribute("href", image.getAttribute("src") ?? "");
  link.textContent = image.getAttribute("alt") || image.getAttribute("src");
  return link;
}

function attachLinkHandler(link: HTMLAnchorElement, openLink: (target: string) => void): void {
  const href = link.getAttribute("href") ?? "";
  if (/^(?:https?|mailto):/i.test(href)) return void Object.assign(link, { target: "_blank", rel: "noreferrer" });
  const target = link.dataset.href ?? targetsIn(`[](${href})`)[0] ?? "";
  Object.assign(link, { className: "internal-link", href: "#" });
  link.addEventListener("click", (event) => {
    event.preventDefault();
    // A link to a heading of the same note has no target.
    if (target) openLink(target);
  });
}

function addCheckbox(item: HTMLLIElement): void {
  // In a list with blank lines, an item's text is in a paragraph.
  const container =
    item.firstChild?.textContent === "\n" && item.firstElementChild?.matches("p") ? item.children[0] : item;
  const text = container?.firstChild;
  const [marker, mark] = (text instanceof Text && /^\[([^\]])\](?:\s+|$)/.exec(text.data)) || [];
  if (!container || !marker) return;
  (text as Text).deleteData(0, marker.length);
  const checked = mark !== " ";
  const checkbox = document.createElement("input");
  Object.assign(checkbox, { type: "checkbox", className: "task-list-item-checkbox", checked });
  checkbox.ariaLabel = container.textContent.split("\n", 1)[0] ?? "";
  container.prepend(checkbox);
  item.className = `task-list-item${checked ? " is-checked" : ""}`;
}
