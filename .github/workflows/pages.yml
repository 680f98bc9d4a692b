# Tests and builds every change, and publishes the student's edition of main on GitHub Pages.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# One run at a time for each branch, so that an older build can't replace a newer one.
concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Test
        run: python scripts/test.py
      - id: pages
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v5
      - name: Tell the sitemap and the 404 page where the site is
        if: github.ref == 'refs/heads/main'
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          grep -q '^site_url:' mkdocs.yml || printf '\nsite_url: %s/\n' "$ADDRESS" >> mkdocs.yml
      - name: Build
        run: |
          SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" python scripts/build.py --edition student
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
