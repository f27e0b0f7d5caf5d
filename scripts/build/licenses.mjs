import { readdirSync, readFileSync } from "node:fs";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(?:licen[cs]e|copying|notice|third.party)/i;
/** Packages that are published with others compiled in, where esbuild can't see them, and without their licenses. */
const COMPILED_IN = {
  "node_modules/markmap-html-parser":
    "cheerio cheerio-select css-select css-what dom-serializer domelementtype domhandler domutils htmlparser2 nth-check",
};

/** An esbuild plugin that adds to `folders` each package of which some code ends up in the output. */
export function recordPackages(folders) {
  return {
    name: "record-packages",
    setup({ initialOptions, onEnd }) {
      initialOptions.metafile = true;
      onEnd(({ metafile }) => {
        for (const { inputs } of Object.values(metafile?.outputs ?? {})) {
          for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
            const folder = PACKAGE_FOLDER.exec(path)?.[0];
            if (folder && bytesInOutput > 0) folders.add(folder);
          }
        }
      });
    },
  };
}

/** A comment with our own license and those of the packages, which ask that their texts go with each copy. */
export function licenseComment(folders) {
  const compiledIn = [...folders].flatMap((folder) => COMPILED_IN[folder]?.split(" ") ?? []);
  const all = new Set([...folders, ...compiledIn.map((name) => `node_modules/${name}`)]);
  const namesByText = new Map();
  for (const folder of [".", ...[...all].sort()]) {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const text = licenseIn(folder);
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name}@${version}`]);
  }
  const sections = [...namesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
  return `/*! Licenses\n\n${sections.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}

function licenseIn(folder) {
  const files = readdirSync(folder).filter((name) => LICENSE_FILE.test(name));
  if (files.length === 0) throw new Error(`${folder} is bundled, but has no license file to ship with it.`);
  const texts = files.sort().map((name) => readFileSync(`${folder}/${name}`, "utf8").trim());
  // The bundles are ASCII, in which these quotes would be escapes.
  return texts.join("\n\n").replaceAll("\r\n", "\n").replace(/[“”]/g, '"');
}
