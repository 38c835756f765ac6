name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      # The specs on each Lua and LuaJIT, the sanitizers and the linters.
      - run: bash .ci/run

  rock:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: ilammy/msvc-dev-cmd@v1
      - uses: luarocks/gh-actions-lua@v12
        with:
          luaVersion: "5.4"
      - uses: luarocks/gh-actions-luarocks@v7
      - run: luarocks make
      - run: lua spec/smoke.lua

  love-macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v6
      - run: brew install luajit
      - run: make love smoke LUA_VERSION=jit

  site:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: linux
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
      pages: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v6
      - run: make setup site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
      - uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, rock, love-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: make setup test-dist REPOSITORY="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes build/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
