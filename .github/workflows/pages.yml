# Publishes the app on GitHub Pages. UNTRIED: it passes actionlint, but has never run on GitHub.
# First set Settings > Pages > Source to "GitHub Actions", then run it from the Actions tab.
name: Publish the app

on: workflow_dispatch

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/build-app dist/app
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/app

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
