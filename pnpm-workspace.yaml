packages:
  - packages/*
  - examples/*
  - tests

allowBuilds:
  msw: false

overrides:
  # Version 2 needs Node 22.
  "@hono/node-server": ^1.19.9
