import { readdirSync, readFileSync } from "node:fs";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(?:licen[cs]e|copying|notice|third.party)/i;
/** Copies of the licenses of packages that are not installed, or are published without one. */
const COPIES = "scripts/build/license-texts";
/** Packages that are published with others compiled in, where esbuild can't see them, and without their licenses. */
const COMPILED_IN = {
  "node_modules/cytoscape": "heap lodash",
  "node_modules/markmap-common": "@gera2ld/jsx-dom npm2url",
  "node_modules/markmap-html-parser":
    "boolbase cheerio cheerio-select css-select css-what dom-serializer domelementtype domhandler domutils entities htmlparser2 nth-check",
  "node_modules/markmap-view": "d3-flextree d3-hierarchy-1",
};

/** A comment with our own license and that of each package with code in these results of esbuild. */
export function licenseComment(...builds) {
  const bundled = builds.flatMap(({ metafile }) => packageFoldersIn(metafile));
  const compiledIn = bundled.flatMap((folder) => COMPILED_IN[folder]?.split(" ") ?? []);
  const folders = new Set([...bundled, ...compiledIn.map((name) => `node_modules/${name}`)]);
  const namesByText = new Map();
  for (const { name, text } of [".", ...[...folders].sort()].map(licenseOf)) {
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  const sections = [...namesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
  return `/*! Licenses\n\n${sections.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}

function packageFoldersIn({ outputs }) {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? (PACKAGE_FOLDER.exec(path) ?? []) : []));
}

function licenseOf(folder) {
  const read = (path) => readFileSync(path, "utf8").trim().replaceAll("\r\n", "\n");
  const copied = folder.replace("node_modules/", "");
  if (readdirSync(COPIES).includes(`${copied}.txt`)) return { name: copied, text: read(`${COPIES}/${copied}.txt`) };

  const files = readdirSync(folder).filter((name) => LICENSE_FILE.test(name));
  if (files.length === 0) throw new Error(`${folder} is bundled, but has no license file. Put a copy in ${COPIES}.`);
  const { name, version } = JSON.parse(read(`${folder}/package.json`));
  const texts = files.sort().map((file) => read(`${folder}/${file}`));
  return { name: `${name}@${version}`, text: texts.join("\n\n") };
}
