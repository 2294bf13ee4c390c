// What a line of a log says about a failure, by how common tools print them.

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

/** A compiler, test runner or build tool reports a failure. */
export const VERDICT = anyOf(
  /\bFAIL(?:ED|URE)?\b|[✕✗✘✖❌] (?!\d+ problems? \(0 errors)|● (?!Console)|^\s{0,20}(?:× |not ok |Failure\/|\d+ failing)/,
  // pre-commit; unittest; tests that compare a program's output
  /\.{5}Failed$|^ERROR: \w+ \(| \.\.\. mismatch$|^\s{0,8}(?:EXPECTED|ACTUAL(?: OUTPUT)?):$/,
  // pytest
  /^E {3}|^_{3,99} \S/,
  // gcc, javac, mypy; tsc; rustc; go; kotlinc; eslint
  /\d\)?: (?:fatal )?error\b|\berror [A-Z]+\d+:|^\s{0,8}error(?:\[\w+\])?:|^\S+\.go:\d+:\d+: |^e: |^\s{1,20}\d+:\d+ +error /,
  // make, maven, gradle, npm, ld
  /: \*\*\* (?!Waiting)|^\[ERROR\]|^\* What went wrong|npm (?:ERR!|error)|undefined reference/,
  /^panic: |panicked at|^Traceback \(most|Segmentation fault/,
);

/** A count of failures, as tools print at the end. */
export const SUMMARY = /(?<![\w.:-])[1-9]\d{0,6} (?:tests? |of \d+ tests )?(?:failed|failures?|errors?)\b/;

/** It may be the cause, but programs log the same while their tests pass. */
export const MENTION =
  /(?:Error|Exception|\berror|\bERROR|\bfatal|\bpanic):|\[ERROR\]|\bfailed (?:to|while|with)\b/;

/** A test or task that went well, or a section about such. It ends the report of any failure above it. */
export const PASSED = anyOf(
  /^\s{0,20}(?:[✓✔√]|ok |PASS|--- (?:PASS|SKIP))|^\? {3}\t|^=+ warnings summary|^> Task \S+(?: (?!FAILED)[A-Z-]+)?$/,
  / PASSED(?: +\[ *\d+%\])?$|%\] PASSED | \.\.\. ok$|\.{5}Passed$/,
);

/** A line that never explains a failure. */
export const NOISE = anyOf(
  // A stack frame inside a runtime or a test framework
  /^\s+at .*(?:node_modules\/|node:internal|org\.(?:junit|gradle|apache\.maven)\.|java\.base[/@]|\/rustc\/|\.cargo\/registry)/,
  /^\s+\d+: <?(?:\w+::|fn\()/,
  // Progress, skipped tests and rules
  /^\s*(?:Compiling|Downloading|Downloaded) |^(?:XFAIL|XPASS|SKIPPED) |^\s*[#=─┈*-]{12,}$|^[.sxX]{40}/,
);

/** Part of the report above it: a diff, a code frame or a stack. */
export const CONTINUATION = /^(?:\s|\d+ +\||[-+>|] )/;
