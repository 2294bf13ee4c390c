packages:
  - packages/*
  - examples/*
  - tests

allowBuilds:
  msw: false

overrides:
  # Version 2 needs Node 22.
  "@modelcontextprotocol/node>@hono/node-server": ^1.19.9
