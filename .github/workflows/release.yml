# A tag such as v1.2.3 builds the program for each system and the page, and publishes them as a release.
# The page also goes to the repository's GitHub Pages site, once its source is set to "GitHub Actions" and the
# `github-pages` environment allows such tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUST_VERSION: "1.95"

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, archive: tar.gz }
          - { runner: macos-latest, target: aarch64-apple-darwin, archive: tar.gz }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, archive: zip }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: doomdie-${{ github.ref_name }}-${{ matrix.target }}.${{ matrix.archive }}
      # The program then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target "$TARGET"
          cargo "+$RUST_VERSION" install --locked --path . --target "$TARGET" --root built
      - name: Try it
        run: |
          [[ $(built/bin/doomdie --version) == "doomdie ${GITHUB_REF_NAME#v}" ]]
          built/bin/doomdie check scenarios --baseline scenarios/baseline.txt
      - name: Pack it
        working-directory: built/bin
        run: |
          cp ../../LICENSE .
          if [[ $ARCHIVE == *.zip ]]; then 7z a "../$ARCHIVE" .; else tar -czf "../$ARCHIVE" -- *; fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: built/${{ env.ARCHIVE }}

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target wasm32-unknown-unknown
          npm --prefix page ci
          RUSTUP_TOOLCHAIN=$RUST_VERSION npm --prefix page run build
          mkdir site && cp doomdie.html site/index.html
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: doomdie.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: |
          sha256sum doomdie* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes doomdie* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
