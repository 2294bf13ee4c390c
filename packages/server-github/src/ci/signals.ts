// What a line of a log says about a failure, by how common tools print them.

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

/** A compiler, test runner or build tool reports a failure. */
export const VERDICT = anyOf(
  /\bFAIL(?:ED|URE)?\b|[✕✗✘✖] |● (?!Console)|^\s{0,20}(?:× |not ok |Failure\/|\d+ failing)/,
  // pytest
  /^E {3}|^_{3,99} \S/,
  // gcc, javac, mypy; tsc; rustc; go; kotlinc; eslint
  /\d\)?: (?:fatal )?error\b|\berror [A-Z]+\d+:|^error(?:\[\w+\])?:|^\S+\.go:\d+:\d+: |^e: |^\s{1,20}\d+:\d+ +error /,
  // make, maven, gradle, npm, ld
  /: \*\*\* (?!Waiting)|^\[ERROR\]|^\* What went wrong|npm (?:ERR!|error)|undefined reference/,
  /^panic: |panicked at|^Traceback \(most|Segmentation fault/,
);

/** It may be the cause, but programs log the same while their tests pass. */
export const MENTION = /(?:Error|Exception|\berror|\bERROR|\bfatal|\bpanic):|\[ERROR\]/;

/** A test or task that went well, or a section about such. It ends the report of any failure above it. */
export const PASSED = anyOf(
  /^\s{0,20}(?:[✓✔√]|ok |PASS|--- (?:PASS|SKIP))|^\? {3}\t|^=+ warnings summary|^> Task \S+(?: (?!FAILED)[A-Z-]+)?$/,
  / PASSED(?: +\[ *\d+%\])?$|%\] PASSED | \.\.\. ok$/,
);

/** A stack frame inside a runtime or a test framework. */
export const FOREIGN_FRAME =
  /^\s+at .*(?:node_modules\/|node:internal|org\.(?:junit|gradle|apache\.maven)\.|java\.base[/@])/;

/** Part of the report above it: a diff, a code frame or a stack. */
export const CONTINUATION = /^(?:\s|\d+ +\||[-+>|] )/;
