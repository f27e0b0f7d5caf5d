import js from "@eslint/js";
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

/** The layers that each layer may import. */
const layers = {
  domain: [],
  notes: ["domain"],
  formats: ["domain", "notes"],
  store: ["domain", "notes", "formats"],
  operations: ["domain", "notes", "formats", "store"],
  disk: ["domain", "notes", "formats", "store", "operations"],
  repository: ["domain", "notes", "formats", "store", "operations", "disk"],
  views: ["domain", "notes", "formats", "store", "operations"],
  plugin: ["domain", "notes", "formats", "store", "operations", "disk", "repository", "views"],
  bridge: ["domain", "notes", "formats", "store", "operations", "disk", "repository", "views"],
};

/** Modules that only some layers may import. */
const confined = [
  { regex: "^node:", to: ["disk", "repository", "bridge"] },
  { regex: "^obsidian$", to: ["plugin"] },
  { regex: "^(@modelcontextprotocol/|ws$)", to: ["bridge"] },
];

const importDirection = Object.entries(layers).map(([layer, allowed]) => {
  const forbidden = Object.keys(layers).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join("|")})/`,
      message: `${layer} may import: ${allowed.join(", ") || "no layer"}.`,
    },
    ...confined
      .filter(({ to }) => !to.includes(layer))
      .map(({ regex, to }) => ({ regex, message: `Only for ${to.join(" and ")}.` })),
  ];
  return { files: [`src/${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  globalIgnores(["dist/", "main.js", ".demo/", ".scratch/", "claude-plugin/bridge/"]),
  { files: ["**/*.{ts,tsx,mjs}"], extends: [js.configs.recommended, tseslint.configs.recommended] },
  { files: ["**/*.mjs"], languageOptions: { globals: { process: "readonly", console: "readonly" } } },
  {
    // The review of Obsidian's community directory runs its rules over all of src/, not only over the plugin.
    files: ["src/**/*.{ts,tsx}"],
    extends: [obsidianmd.configs.recommended, tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  // What follows is only advice in that review, and assumes that the code runs nowhere but in Obsidian.
  {
    files: ["src/{disk,repository,bridge}/**"],
    rules: { "obsidianmd/no-nodejs-modules": "off" },
  },
  {
    files: ["src/{store,operations,disk,repository,bridge}/**"],
    rules: { "obsidianmd/prefer-window-timers": "off" },
  },
  // It tells a vault from outside, where no `Vault` can be asked.
  { files: ["src/repository/vault-folder.ts"], rules: { "obsidianmd/hardcoded-config-path": "off" } },
  {
    files: ["src/bridge/**"],
    rules: {
      "obsidianmd/hardcoded-config-path": "off",
      "obsidianmd/rule-custom-message": "off",
      "no-new-func": "error",
      // The SDK keeps this class for servers that write their own tool list.
      "@typescript-eslint/no-deprecated": ["warn", { allow: ["Server"] }],
    },
  },
  {
    // The views also run in a plain browser, which lacks Obsidian's DOM helpers.
    files: ["src/views/**"],
    rules: { "obsidianmd/prefer-create-el": "off", "obsidianmd/prefer-instanceof": "off" },
  },
  { files: ["src/views/page/**"], rules: { "no-restricted-globals": "off" } },
  importDirection,
);
