packages:
  - packages/*
  - examples/*
  - tests

allowBuilds:
  msw: false
  # Only the WASM files of these grammars are used.
  tree-sitter-c: false
  tree-sitter-c-sharp: false
  tree-sitter-cpp: false
  tree-sitter-go: false
  tree-sitter-java: false
  tree-sitter-javascript: false
  tree-sitter-php: false
  tree-sitter-python: false
  tree-sitter-ruby: false
  tree-sitter-rust: false
  tree-sitter-typescript: false

overrides:
  # Version 2 needs Node 22.
  "@hono/node-server": ^1.19.9
