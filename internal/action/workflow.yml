name: poolgit

# Add no paths filter: a required check that is skipped stays pending.
on:
  pull_request:
    types: [opened, reopened, synchronize, edited, auto_merge_enabled, auto_merge_disabled]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
  push:
    branches: [%s]

permissions:
  contents: read
  pull-requests: write # to read reviews and write the comment
  actions: write # to re-run the failed check after an approval or a new description

jobs:
  poolgit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: %s
