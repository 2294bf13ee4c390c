// Failed steps in the style of common tools, written for these tests: what each prints, the facts that
// explain the failure, and the noise that does not.
import { times } from "./fixtures.js";

const text = (block) => block.split("\n");

export const FAILED_STEPS = {
  pytest: {
    lines: [
      "============================= test session starts ==============================",
      ...times(300, (n) => `tests/test_api.py::test_status[${n}] PASSED                          [ 40%]`),
      "tests/test_cart.py::test_total FAILED                                    [ 41%]",
      ...times(300, (n) => `tests/test_io.py::test_raises[ValueError: ${n}] PASSED               [ 90%]`),
      ...text(`
=================================== FAILURES ===================================
__________________________________ test_total __________________________________

cart = <shop.Cart object at 0x7f3a2c1d9e50>

    def test_total(cart):
        cart.add("tea", 2)
        cart.add("cup", 1)
>       assert cart.total() == Decimal("12.50")

tests/test_cart.py:31:
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _

self = <shop.Cart object at 0x7f3a2c1d9e50>

    def total(self):
>       return sum(self.prices[name] * n for name, n in self.items)
E       KeyError: 'cup'

shop/cart.py:58: KeyError
=============================== warnings summary ===============================`),
      ...times(40, (n) => `  shop/old${n}.py:3: DeprecationWarning: utcnow() is deprecated`),
      "---------- coverage: platform linux, python 3.12.4-final-0 -----------",
      ...times(80, (n) => `shop/module${n}.py            120      4    97%`),
      "=========================== short test summary info ============================",
      "FAILED tests/test_cart.py::test_total - KeyError: 'cup'",
      "================== 1 failed, 600 passed, 40 warnings in 9.12s ==================",
    ],
    facts: ["assert cart.total()", "test_cart.py:31", "E       KeyError: 'cup'", "cart.py:58", "1 failed"],
    noise: ["PASSED", "old20.py"],
  },

  jest: {
    lines: [
      ...times(30, (n) =>
        text(`PASS src/widget${n}.test.tsx
  ● Console

    console.error
      Error: Not implemented: window.scrollTo
          at module.exports (node_modules/jsdom/lib/jsdom/browser/not-implemented.js:9:17)
          at Widget (src/widget${n}.tsx:12:10)
`),
      ).flat(),
      ...text(`FAIL src/cart.test.ts
  ● cart › applies the discount

    expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
        "currency": "EUR",
        "items": 3,
        "shipping": 4,
        "tax": 2,
    -   "total": 42,
    +   "total": 41,
      }

      15 |     const cart = fill();
      16 |     cart.discount(10);
    > 17 |     expect(cart.summary()).toEqual(expected);
         |                            ^
      18 |   });

      at Object.<anonymous> (src/cart.test.ts:17:28)
`),
      ...times(30, (n) =>
        text(`PASS src/page${n}.test.tsx
  ● Console

    console.error
      Error: Not implemented: navigation
`),
      ).flat(),
      ...text(`Test Suites: 1 failed, 60 passed, 61 total
Tests:       1 failed, 412 passed, 413 total
Time:        31.2 s
Ran all test suites.`),
    ],
    facts: ["applies the discount", '+   "total": 41', "src/cart.test.ts:17:28", "1 failed, 412 passed"],
    noise: ["widget20"],
  },

  "go test -v": {
    lines: [
      ...times(200, (n) => [
        `=== RUN   TestDial${n}`,
        "2026/03/04 10:00:05 dial error: connection refused, retrying",
        `--- PASS: TestDial${n} (0.00s)`,
      ]).flat(),
      ...text(`=== RUN   TestTotal
=== RUN   TestTotal/discount
    cart_test.go:44: Total() mismatch (-want +got):
          cart.Sum{
        - 	Cents: 4200,
        + 	Cents: 4100,
          	Currency: "EUR",
          }
=== RUN   TestTotal/empty
--- FAIL: TestTotal (0.00s)
    --- FAIL: TestTotal/discount (0.00s)
    --- PASS: TestTotal/empty (0.00s)`),
      ...times(200, (n) => [`=== RUN   TestTax${n}`, `--- PASS: TestTax${n} (0.00s)`]).flat(),
      "FAIL",
      "FAIL\texample.com/shop/cart\t0.412s",
      ...times(30, (n) => `ok  \texample.com/shop/pkg${n}\t0.01s`),
      "FAIL",
    ],
    facts: ["cart_test.go:44", "Cents: 4100", "FAIL: TestTotal/discount", "example.com/shop/cart"],
    noise: ["retrying", "TestTax"],
  },

  "go build": {
    lines: [
      ...times(40, (n) => `go: downloading example.com/dep${n} v1.2.3`),
      "# example.com/shop/cart",
      "cart/total.go:12:9: undefined: roundHalf",
      'cart/total.go:4:2: "math" imported and not used',
      ...times(30, (n) => `?   \texample.com/shop/cmd${n}\t[no test files]`),
      "FAIL\texample.com/shop/cart [build failed]",
    ],
    facts: ["undefined: roundHalf", "imported and not used", "[build failed]"],
    noise: ["dep20 ", "cmd15"],
  },

  "cargo build": {
    lines: [
      ...times(150, (n) => `\x1b[1m\x1b[32m   Compiling\x1b[0m crate${n} v0.3.1`),
      ...text(`\x1b[1m\x1b[31merror[E0502]\x1b[0m: cannot borrow \`items\` as mutable because it is also borrowed as immutable
  --> src/cart.rs:21:9
   |
19 |     let first = &items[0];
   |                  ----- immutable borrow occurs here
20 |     if first.is_free() {
21 |         items.push(gift);
   |         ^^^^^^^^^^^^^^^^ mutable borrow occurs here
22 |     }
23 |     first.price
   |     ----------- immutable borrow later used here
   |
help: consider cloning the value

For more information about this error, try \`rustc --explain E0502\`.
error: could not compile \`shop\` (lib) due to 1 previous error`),
    ],
    facts: ["E0502", "src/cart.rs:21:9", "borrow later used here", "consider cloning"],
    noise: ["crate140 "],
  },

  "cargo test": {
    lines: [
      ...times(200, (n) => `test error::tests::case_${n} ... ok`),
      "test cart::tests::total ... FAILED",
      ...times(200, (n) => `test tax::tests::case_${n} ... ok`),
      ...text(`
failures:

---- cart::tests::total stdout ----
thread 'cart::tests::total' panicked at src/cart.rs:88:9:
assertion \`left == right\` failed
  left: 41
 right: 42
note: run with \`RUST_BACKTRACE=1\` environment variable to display a backtrace

failures:
    cart::tests::total

test result: FAILED. 400 passed; 1 failed; 0 ignored; finished in 0.31s

error: test failed, to rerun pass \`--lib\``),
    ],
    facts: ["src/cart.rs:88:9", "left: 41", "right: 42", "1 failed"],
    noise: ["... ok"],
  },

  gradle: {
    lines: [
      ...times(60, (n) => `> Task :lib${n}:compileKotlin UP-TO-DATE`),
      "e: file:///home/runner/work/shop/app/src/main/kotlin/Cart.kt:14:21 Unresolved reference 'roundHalf'.",
      ...times(30, (n) => `> Task :lib${n}:jar`),
      "> Task :app:compileKotlin FAILED",
      "CartTest > appliesDiscount() FAILED",
      "    org.opentest4j.AssertionFailedError: expected: <42> but was: <41>",
      ...times(6, (n) => `        at app//org.junit.jupiter.api.AssertEquals.fail(AssertEquals.java:${n})`),
      "        at app//shop.CartTest.appliesDiscount(CartTest.kt:27)",
      ...times(90, (n) => `        at org.gradle.internal.Dispatch.dispatch(Dispatch.java:${n})`),
      ...text(`
FAILURE: Build failed with an exception.

* What went wrong:
Execution failed for task ':app:compileKotlin'.
> Compilation error. See log for more details

* Try:
> Run with --info or --debug option to get more log output.
> Run with --scan to get full insights.

* Exception is:
org.gradle.api.tasks.TaskExecutionException: Execution failed for task ':app:compileKotlin'.`),
      ...times(120, (n) => `\tat org.gradle.execution.Plan.run(Plan.java:${n})`),
      "BUILD FAILED in 1m 4s",
    ],
    facts: ["Cart.kt:14:21 Unresolved", "but was: <41>", "CartTest.kt:27", "Execution failed for task"],
    noise: ["UP-TO-DATE", "Dispatch.java:5)", "Plan.java:5)"],
  },

  tsc: {
    lines: [
      "> shop@1.0.0 build",
      "> tsc -b",
      "##[error]src/cart.ts(14,7): error TS2322: Type '{ total: string; }' is not assignable to type 'Sum'.",
      "  Types of property 'total' are incompatible.",
      "    Type 'string' is not assignable to type 'number'.",
      "##[error]src/tax.ts(3,10): error TS2305: Module '\"./cart\"' has no exported member 'round'.",
    ],
    facts: ["TS2322", "'string' is not assignable to type 'number'", "TS2305"],
    noise: [],
  },

  make: {
    lines: [
      ...times(200, (n) => `cc -O2 -Wall -Werror -c src/unit${n}.c -o build/unit${n}.o`),
      ...text(`src/cart.c: In function 'total':
src/cart.c:41:12: error: implicit declaration of function 'round_half' [-Werror=implicit-function-declaration]
   41 |     return round_half(sum);
      |            ^~~~~~~~~~
cc1: all warnings being treated as errors
make[1]: *** [Makefile:52: build/cart.o] Error 1
make[1]: *** Waiting for unfinished jobs....`),
      ...times(60, (n) => `cc -O2 -Wall -Werror -c src/late${n}.c -o build/late${n}.o`),
      "make[1]: *** No rule to make target 'gen/tax.h', needed by 'build/tax.o'.  Stop.",
      ...times(60, (n) => `cc -O2 -Wall -Werror -c src/last${n}.c -o build/last${n}.o`),
      "make: *** [Makefile:9: all] Error 2",
    ],
    facts: ["In function 'total'", "cart.c:41:12", "Makefile:52", "No rule to make target"],
    noise: ["unit100.c", "late30.c"],
  },

  "a formatter, which never says error": {
    lines: [
      "Checking formatting...",
      ...times(25, (n) => `[warn] src/file${n}.ts`),
      "[warn] Code style issues found in 25 files. Run Prettier with --write to fix.",
    ],
    facts: ["src/file1.ts", "src/file25.ts", "--write"],
    noise: [],
  },
};
