name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  promises:
    runs-on: ubuntu-24.04
    steps:
      # The task compares with an earlier commit, so it needs the whole history.
      - uses: actions/checkout@v6
        with: { fetch-depth: 0 }
      - uses: ./.github/actions/rust
      - run: cargo xtask promises

  libraries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, system: ubuntu-24.04, platforms: "linux-x86_64,linux-aarch64" }
          - { name: windows, system: ubuntu-24.04, platforms: "windows-x86_64,windows-aarch64" }
          - { name: web, system: ubuntu-24.04, platforms: "web,web-threads" }
          - name: android
            system: ubuntu-24.04
            platforms: android-aarch64,android-arm,android-x86_64,android-x86
          - { name: apple, system: macos-15, platforms: "macos,ios" }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/rust
      - if: matrix.name == 'web'
        uses: emscripten-core/setup-emsdk@v16
        with: { version: 4.0.9, no-cache: true }
      - run: cargo xtask package --libraries-only --only ${{ matrix.platforms }}
      # An artifact forgets which files are programs, and a tar file does not.
      - run: tar -cf libraries-${{ matrix.name }}.tar game/bin game/addons/gatelap/bin
      - uses: actions/upload-artifact@v7
        with: { name: "libraries-${{ matrix.name }}", path: libraries-*.tar }

  package:
    needs: libraries
    runs-on: ubuntu-24.04
    env:
      # This key is thrown away. The game installs for testing, and no store will take it.
      GODOT_ANDROID_KEYSTORE_DEBUG_PATH: ${{ github.workspace }}/debug.keystore
      GODOT_ANDROID_KEYSTORE_DEBUG_USER: debug
      GODOT_ANDROID_KEYSTORE_DEBUG_PASSWORD: throwaway
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/rust
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: "17" }
      - uses: actions/download-artifact@v8
        with: { pattern: libraries-*, merge-multiple: true }
      - run: for libraries in libraries-*.tar; do tar -xf "$libraries"; done
      - run: >-
          keytool -genkeypair -keyalg RSA -dname CN=Brumacosta -alias debug
          -storepass throwaway -keystore "$GODOT_ANDROID_KEYSTORE_DEBUG_PATH"
      - run: cargo xtask package --all --no-build --strict
      - uses: actions/upload-artifact@v7
        with: { name: zips, path: dist/*.zip, if-no-files-found: error }

  platforms:
    needs: package
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/rust
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq wine wine64 qemu-user libc6-arm64-cross
      - uses: actions/download-artifact@v8
        with: { name: zips, path: dist }
      - run: cargo xtask platforms --packaged
        env:
          CHROMIUM: /usr/bin/google-chrome
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: frames, path: target/platforms/frames }

  draft:
    if: github.ref_type == 'tag'
    needs: [test, promises, platforms]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { name: zips, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.ref_type == 'tag'
    needs: [test, promises, platforms]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with: { name: zips, path: dist }
      - run: unzip -q dist/brumacosta-web.zip -d page
      - uses: actions/upload-pages-artifact@v4
        with: { path: page }
      - id: deployment
        uses: actions/deploy-pages@v5
