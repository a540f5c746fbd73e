name: poolgit

# Add no paths filter: a required check that is skipped stays pending.
on:
  pull_request:
    types: [opened, reopened, synchronize, edited]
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
      - uses: actions/checkout@v4
      - uses: %s
