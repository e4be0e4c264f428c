name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # The system tests install Debian's packages and make network namespaces.
    container:
      image: node:20-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  replays:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: git worktree add --detach ../before HEAD~1
      - run: npx --no lockstep-arcade check test/golden --strict --game-module src/sim/games.ts --against ../before/src/sim/games.ts
