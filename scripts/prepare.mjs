import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const { _PACOTE_NO_PREPARE_: isFromGit, npm_config_global: global, npm_config_install_links: copies } = process.env;

// Otherwise npm reports success, and leaves a link to a temporary clone that it then deletes.
if (isFromGit && global === "true" && copies !== "true") {
  console.error("To install from git globally, npm needs one more option: npm install -g --install-links GIT_URL");
  process.exit(1);
}

// For a global install from git, and to pack a fresh clone, npm runs this without the build's tools.
if (!existsSync("node_modules/esbuild"))
  execSync("npm ci --global=false --location=project --include=dev --ignore-scripts", { stdio: "inherit" });
await import("../esbuild.config.mjs");
