import { transformSync } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";

/** A folder's CSS files as one. The shared rules come first, so that a view's own can override them. */
export function joinStyles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".css"));
  names.sort((a, b) => Number(b === "base.css") - Number(a === "base.css") || a.localeCompare(b, "en"));
  const styles = names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
  // This adds the prefixes that iPhones need, such as that of `user-select`.
  return transformSync(styles, { loader: "css", target: ["ios15", "chrome120"] }).code;
}
