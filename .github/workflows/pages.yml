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
    # Later releases of Ubuntu rename WebKit's driver.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: |
          npm test
          npm run test:package
          npm run lint
          npm run typecheck
          bash .ci/install-browsers
          xvfb-run --auto-servernum npm run test:browsers
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  # It has not passed yet, so publishing does not wait for it.
  test-windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      # The README's command, in the shell that Windows comes with.
      - run: npm test
        shell: powershell

  deploy:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
