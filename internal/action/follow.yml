name: poolgit follow

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: write # to push the branch that holds the updates
  pull-requests: write

concurrency: poolgit-follow

jobs:
  update:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # standing is worked out from the whole history
          # Git sends this token to this host alone, where it also reads private pools.
          token: ${{ secrets.POOLGIT_FOLLOW_TOKEN || github.token }}
      - uses: %s
        with:
          token: ${{ secrets.POOLGIT_FOLLOW_TOKEN || github.token }}
