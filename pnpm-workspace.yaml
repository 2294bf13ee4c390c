packages:
  - packages/*
  - examples/*
  - tests

allowBuilds:
  msw: false
