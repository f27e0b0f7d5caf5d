name: Release

on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the version, also of the committed bridge
        run: |
          test "$(node -p 'require("./manifest.json").version')" = "$GITHUB_REF_NAME"
          test "$(node claude-plugin/bridge/vault-architect.cjs --version)" = "$GITHUB_REF_NAME"
      - run: .ci/run
      - run: npm pack
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="$GITHUB_REF_NAME" '/^## / { found = $2 == version; next } found' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" \
            --notes-file "$RUNNER_TEMP/notes.md" main.js manifest.json styles.css vault-architect-*.tgz
