name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"] # not v1, which only follows the releases

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test ./...
      - run: go run ./internal/dev/dist "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Move the major tag, which the action's users name
        if: ${{ !contains(github.ref_name, '-') }}
        run: git -c 'credential.helper=!gh auth git-credential' push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
        env:
          GH_TOKEN: ${{ github.token }}
