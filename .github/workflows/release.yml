# Makes a release of the wheel and the app. UNTRIED: it passes actionlint, but has never run on GitHub.
# Push a tag such as v0.1.0, with the version that is in pyproject.toml.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: python3 scripts/fetch_uv.py .tools/uv
      - name: Check that the tag is the version
        run: diff <(echo "$GITHUB_REF_NAME") <(echo "v$(.tools/uv version --short)")
      - run: .tools/uv build --wheel
      - run: scripts/build-app dist/app
      - run: python3 -m zipfile --create dist/silentsix-app.zip dist/app/*
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            dist/*.whl
            dist/silentsix-app.zip

  # A job of its own, so that no package's build script runs with the right to write.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" ./*.whl silentsix-app.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
