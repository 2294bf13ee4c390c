import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { failure, redirect } from "../../test/fake.js";
import { comment, content, issueRoutes, R, repository, times, user } from "../../test/fixtures.js";
import { API, start, TOKEN } from "../../test/session.ts";
import { resolveHost, tokenFor } from "./host.ts";
import { RateLimits } from "./limits.ts";

const FILE = `GET ${R}/contents/a`;
const read = { repo: "octo/site", paths: ["a"] };
const inTurn =
  (...answers) =>
  () =>
    answers.shift();

test.each([
  [{}, "https://api.github.com", "https://api.github.com/graphql", "github.com"],
  [{ host: "https://github.com/" }, "https://api.github.com", "https://api.github.com/graphql", "github.com"],
  [{ host: "acme.ghe.com" }, "https://api.acme.ghe.com", "https://api.acme.ghe.com/graphql", "acme.ghe.com"],
  [{ host: "git.example" }, "https://git.example/api/v3", "https://git.example/api/graphql", "git.example"],
  [
    { apiUrl: "https://git.example/api/v3/", host: "other.example" },
    "https://git.example/api/v3",
    "https://git.example/api/graphql",
    "git.example",
  ],
])("the host %j", (given, rest, graphql, web) => {
  expect(resolveHost(given)).toMatchObject({ rest, graphql, web });
});

test.each(["http://git.example", "https://me:secret@git.example", "not a host"])(
  "%s gets no token",
  (apiUrl) => {
    expect(() => resolveHost({ apiUrl })).toThrow(/^invalid: GITHUB_API_URL is not an https URL/);
  },
);

test("an Enterprise host's prefix is used, with the token and the API version", async () => {
  const { text, github } = await start(
    { [`GET /api/v3${R}/contents/a`]: content("a", "hi") },
    { env: { GITHUB_API_URL: "", GITHUB_HOST: API } },
  );
  expect(await text("gh_read_files", { repo: `${API}/octo/site`, paths: ["a"] })).toBe("1\thi");
  expect(github.requests[0].headers).toMatchObject({
    authorization: `token ${TOKEN}`,
    "x-github-api-version": "2022-11-28",
  });
});

test.skipIf(process.platform === "win32")(
  "the CLI's token for the same host is used on stdio alone",
  async () => {
    const PATH = mkdtempSync(join(tmpdir(), "ferrule-gh-"));
    onTestFinished(() => rmSync(PATH, { recursive: true }));
    writeFileSync(join(PATH, "gh"), '#!/bin/sh\necho "$1-$2-for-$4"\n', { mode: 0o755 });
    for (const [remote, expected] of [
      [false, "token auth-token-for-127.0.0.1:9"],
      [true, undefined],
    ]) {
      const { text, github } = await start(
        { [FILE]: content("a", "hi") },
        { env: { GITHUB_TOKEN: "", PATH }, remote },
      );
      expect(await text("gh_read_files", read)).toBe("1\thi");
      expect(github.requests[0].headers.authorization).toBe(expected);
    }
  },
);

test("without a token, a write says what to set and where to get it", async () => {
  const { text } = await start({}, { env: { GITHUB_TOKEN: "" } });
  expect(await text("gh_create_issue", { repo: "octo/site", title: "t" })).toMatch(
    /^auth: .* Set GITHUB_TOKEN .*personal-access-tokens/,
  );
});

test.each([
  [failure(401, "Bad credentials"), /^auth: GitHub refused the token \(Bad credentials\)/],
  [failure(403, "Resource not accessible"), /^denied: .* may lack the permission Contents: read/],
  [failure(403, "SAML", { headers: { "x-github-sso": "required" } }), /single sign-on/],
  [failure(404, "Not Found"), /^not_found: octo\/site\/contents\/a was not found.* Contents: read/],
  [failure(410, "Issues are disabled for this repo"), /^denied: .* switched off/],
  [failure(403, "Repository was archived so is read-only."), /^denied: .* only its owner can/],
  [failure(451, "Repository access blocked"), /^denied: .* legal reasons/],
  [failure(503, "Down"), /^unavailable: GitHub answered 503/],
  [new Response("<html>Sign in</html>"), /^unavailable: .* did not answer in JSON/],
  [failure(403, "You have exceeded a secondary rate limit"), /^rate_limited: .* 60 s/],
])("a refusal names its likely cause: %#", async (response, expected) => {
  const { text } = await start({ [FILE]: response });
  expect(await text("gh_read_files", read)).toMatch(expected);
});

test("a read is repeated after a 502 and after a short limit", async () => {
  const limited = failure(403, "Slow down", { headers: { "retry-after": "0" } });
  const { text } = await start({ [FILE]: inTurn(failure(502, "Bad"), limited, content("a", "hi")) });
  expect(await text("gh_read_files", read)).toBe("1\thi");
});

test.each([
  [403, {}, 900],
  [429, {}, 900],
  [403, { "retry-after": "30" }, 30],
])(
  "%i %j: retry-after is obeyed, then the reset time, and only that quota waits",
  async (status, extra, seconds) => {
    const headers = {
      date: new Date(1e12).toUTCString(),
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": `${1e9 + 900}`,
      ...extra,
    };
    const { text, github } = await start({
      "GET /search/code": failure(status, "Limit", { headers }),
      [FILE]: content("a", "hi"),
    });
    const search = { kind: "code", query: "x" };
    expect(await text("gh_search", search)).toContain(
      `rate_limited: GitHub is limiting requests for ${seconds} s`,
    );
    expect(await text("gh_search", search)).toMatch(/^rate_limited/);
    expect(github.requests).toHaveLength(1);
    expect(await text("gh_read_files", read)).toBe("1\thi");
  },
);

test("the 81st write in a minute is held back, and reads are not", () => {
  const limits = new RateLimits();
  const url = new URL(`${API}${R}/issues`);
  times(80, () => limits.admit(url, true));
  expect(() => limits.admit(url, true)).toThrow(/^rate_limited: This server sends/);
  expect(() => limits.admit(url, false)).not.toThrow();
});

test("an ETag makes a repeated read a 304, and never a stale one", async () => {
  const { text, github } = await start({ [FILE]: content("a", "one") });
  expect([await text("gh_read_files", read), await text("gh_read_files", read)]).toEqual([
    "1\tone",
    "1\tone",
  ]);
  github.routes[FILE] = content("a", "two");
  expect(await text("gh_read_files", read)).toBe("1\ttwo");
  expect(github.requests.map(({ notModified }) => notModified)).toEqual([false, true, false]);
});

test.each([100, 200])(
  "a list of %i that grows a page while its other pages stay the same is read to its new end",
  async (length) => {
    const files = times(length + 1, (n) => ({
      filename: `f${n}`,
      status: "added",
      additions: 1,
      deletions: 0,
    }));
    const { whole, github } = await start({ [`GET ${R}/pulls/7/files`]: files.slice(0, length) });
    await whole("gh_get_diff", { target: "octo/site#7" });
    github.routes[`GET ${R}/pulls/7/files`] = files;
    expect(await whole("gh_get_diff", { target: "octo/site#7" })).toContain(`A f${length + 1} `);
  },
);

test("a renamed repository is followed, and its new name must be in scope", async () => {
  const routes = {
    [FILE]: redirect(`${API}/repositories/5/contents/a`),
    "GET /repositories/5": repository({ full_name: "other/site" }),
    "GET /repositories/5/contents/a": content("a", "moved"),
  };
  expect(await (await start(routes)).text("gh_read_files", read)).toBe("1\tmoved");
  const { text, github } = await start(routes, { settings: { repo: ["octo/*"] } });
  expect(await text("gh_read_files", read)).toMatch(/^denied: other\/site is outside the allowed/);
  expect(github.sent("GET /repositories/5/contents/a")).toEqual([]);
});

test("--write is matched against a renamed repository's new name", async () => {
  const moved = {
    [`GET ${R}`]: redirect(`${API}/repositories/5`),
    "GET /repositories/5": repository({ full_name: "other/site" }),
  };
  const { text } = await start(moved);
  expect(await text("gh_create_issue", { repo: "octo/site", title: "t" })).toMatch(
    /^denied: .* --write other\/site/,
  );
});

test("a redirected write is not followed, and not taken for success", async () => {
  const { text } = await start({
    ...issueRoutes(1),
    [`POST ${R}/issues/1/comments`]: redirect(`${API}${R}/issues/1/comments`),
  });
  expect(await text("gh_comment", { on: "octo/site#1", body: "Hi" })).toMatch(
    /^conflict: The target has just moved/,
  );
});

test("an earlier comment with the same words is not taken for the lost one", async () => {
  const earlier = [comment(1, "Hi", { user: user("me") })];
  const { text } = await start({
    ...issueRoutes(1, {}, earlier),
    [`POST ${R}/issues/1/comments`]: failure(502, "Bad"),
  });
  expect(await text("gh_comment", { on: "octo/site#1", body: "Hi" })).toMatch(/^unknown_outcome/);
});

test.each(["123n", "-1nn", '{"a":"5n","b":[":"7n"]}', ':"12n",', "{owner} :repo $&"])(
  "the text %s is sent and read unchanged",
  async (body) => {
    const { text, github } = await start({
      ...issueRoutes(1, { body }),
      [`POST ${R}/issues/1/comments`]: comment(1, body),
    });
    await text("gh_comment", { on: "octo/site#1", body });
    expect(github.writes().map((request) => request.body)).toEqual([{ body }]);
    expect(await text("gh_get_issue", { issues: ["octo/site#1"] })).toContain(`> ${body}`);
  },
);

test.each([
  [{ GH_HOST: API, GH_TOKEN: "for-dotcom", GH_ENTERPRISE_TOKEN: "for-server" }, "token for-server"],
  [{ GH_HOST: API, GH_TOKEN: "for-dotcom", GITHUB_TOKEN: "for-dotcom" }, undefined],
  [{ GITHUB_HOST: API, GH_TOKEN: "for-dotcom", GH_ENTERPRISE_TOKEN: "for-server" }, "token for-server"],
  [{ GITHUB_HOST: API, GH_HOST: API, GH_TOKEN: "chosen-one" }, "token chosen-one"],
])("an Enterprise Server gets its own token: %j", async (env, expected) => {
  const { text, github } = await start({}, { env: { GITHUB_API_URL: "", GITHUB_TOKEN: "", ...env } });
  await text("gh_read_files", read);
  expect(github.requests[0].headers.authorization).toBe(expected);
});

test("github.com never gets an Enterprise Server's token", () => {
  expect(tokenFor(resolveHost({}), { enterpriseToken: "for-server" })).toBeUndefined();
});

test("a limit that GraphQL reports inside a 200 is a limit, and is waited out", async () => {
  const limited = Response.json({
    errors: [{ type: "RATE_LIMIT", message: "API rate limit already exceeded" }],
  });
  const { text, github } = await start({ "GET /user": failure(403, "No"), "GRAPHQL viewer": limited });
  for (const _ of times(2, String)) {
    expect(await text("gh_list", { repo: "octo/site", kind: "issues", author: "@me" })).toMatch(
      /^rate_limited/,
    );
  }
  expect(github.sent("GRAPHQL viewer")).toHaveLength(1);
});
