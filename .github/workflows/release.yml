name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  GODOT_VERSION: 4.6.3

jobs:
  promises:
    runs-on: ubuntu-22.04
    steps:
      # The task compares with an earlier commit, so it needs the whole history.
      - uses: actions/checkout@v4
        with: { fetch-depth: 0 }
      - run: rustup update stable --no-self-update
      - run: cargo xtask promises

  desktop:
    strategy:
      matrix:
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, windows-11-arm, macos-14]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask package --libraries-only
      - name: Add Intel processors to the macOS libraries
        if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin
          for variant in editor export; do
            flags=(--release --target x86_64-apple-darwin -p gatelap-godot -p brumacosta)
            [[ $variant == editor ]] || flags+=(--no-default-features)
            cargo build "${flags[@]}"
            for library in game/bin/macos/"$variant"/*.dylib game/addons/gatelap/bin/macos/"$variant"/*.dylib; do
              lipo -create "$library" "target/x86_64-apple-darwin/release/$(basename "$library")" -output "$library"
            done
          done
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.system }}
          if-no-files-found: error
          path: |
            game/bin
            game/addons/gatelap/bin

  android:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup target add aarch64-linux-android
      - name: Build
        run: |
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang"
          export RUSTFLAGS="-C link-arg=-Wl,-z,max-page-size=16384"
          cargo build --release --target aarch64-linux-android -p gatelap-godot -p brumacosta --no-default-features
          built=target/aarch64-linux-android/release
          install -D -t game/addons/gatelap/bin/android-aarch64/export "$built/libgatelap_godot.so"
          install -D -t game/bin/android-aarch64/export "$built/libbrumacosta.so"
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-android
          if-no-files-found: error
          path: |
            game/bin
            game/addons/gatelap/bin

  addon:
    needs: [desktop, android]
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: libraries-*, merge-multiple: true, path: game }
      - run: rustup update stable --no-self-update
      - run: cargo xtask package --zip-only
      - uses: actions/upload-artifact@v4
        with: { name: release-addon, path: dist/gatelap-addon.zip }

  game:
    needs: [desktop, android]
    runs-on: ubuntu-22.04
    strategy:
      fail-fast: false
      matrix:
        include:
          - { preset: linux, file: brumacosta, mode: release }
          - { preset: windows, file: brumacosta.exe, mode: release }
          - { preset: macos, file: brumacosta.app, mode: release }
          # Signed with a throwaway key: it installs for testing, and no store will take it.
          - { preset: android, file: brumacosta.apk, mode: debug }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { pattern: libraries-*, merge-multiple: true, path: game }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: "17" }
      - run: rustup update stable --no-self-update
      - name: Install the official export templates
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          templates="Godot_v$GODOT_VERSION-stable_export_templates.tpz"
          gh release download "$GODOT_VERSION-stable" --repo godotengine/godot-builds -p "$templates" -p SHA512-SUMS.txt
          sha512sum --check --ignore-missing SHA512-SUMS.txt
          folder="$HOME/.local/share/godot/export_templates/$GODOT_VERSION.stable"
          mkdir -p "$folder"
          unzip -qj "$templates" -d "$folder"
      - name: Export
        env:
          GODOT_ANDROID_KEYSTORE_DEBUG_PATH: ${{ runner.temp }}/debug.keystore
          GODOT_ANDROID_KEYSTORE_DEBUG_USER: debug
          GODOT_ANDROID_KEYSTORE_DEBUG_PASSWORD: throwaway
        run: |
          keytool -genkeypair -keyalg RSA -dname CN=Brumacosta -alias debug -storepass throwaway -keystore "$GODOT_ANDROID_KEYSTORE_DEBUG_PATH"
          godot=$(cargo xtask godot)
          mkdir -p game/.godot dist/brumacosta
          printf 'res://%s.gdextension\n' addons/gatelap/gatelap brumacosta >game/.godot/extension_list.cfg
          "$godot" --headless --path game --import
          "$godot" --headless --path game --export-${{ matrix.mode }} ${{ matrix.preset }} "$PWD/dist/brumacosta/${{ matrix.file }}"
          cd dist && zip -qry brumacosta-${{ matrix.preset }}.zip brumacosta
      - uses: actions/upload-artifact@v4
        with: { name: "release-${{ matrix.preset }}", path: dist/*.zip }

  draft:
    if: github.ref_type == 'tag'
    needs: [addon, game, promises]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { pattern: release-*, merge-multiple: true, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" dist/*.zip --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
