const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|php|go|rs|zig|java|kt|scala|clj|cs|fs|swift|mm?|[ch]|[ch]pp|cc|dart|exs?|erl|hs|ml|lua|jl|r|pl|sh|sql|tf|sol|gd|s?css)$/i;
const TEST_FOLDER = /(?:^|\/)(?:[^/]*[._-])?_*(?:tests?|specs?|e2e|testdata|fixtures|mocks|snapshots)_*\//i;
const TEST_FILE = /(?:[._-](?:test|spec|cy)|[a-z]Tests?)\.\w+$|(?:^|\/)test_[^/]*$/;
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:\.|(?:node_modules|vendor|third[_-]party|generated)\/)|^(?:dist|build|docs?|examples?)\//;

export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path);
}

/** Code that someone wrote for the product itself. */
export function isSource(path: string): boolean {
  return SOURCE.test(path) && !NOT_THE_PRODUCT.test(path) && !isTest(path);
}
