# Tests the app, and then publishes it. In the repository's settings, set Pages to deploy from GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # The README's command, in a new checkout, and on Windows in the shell that Windows comes with.
      - if: runner.os == 'Windows'
        run: npm test
        shell: powershell
      - if: runner.os == 'Linux'
        run: |
          npm test
          npm run lint
          npm run typecheck
          bash .ci/install-browsers
          xvfb-run --auto-servernum npm run test:browsers
      - if: runner.os == 'Linux'
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  deploy:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
