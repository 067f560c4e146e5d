# .github/workflows/protocheck.yml
name: protocheck
on:
  pull_request:
  push:
    branches: [main, master]
permissions:
  contents: read
jobs:
  breaking:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: OWNER/protocheck@main
        with:
          command: breaking
