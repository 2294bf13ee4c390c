import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import { comment, content, R } from "../../test/fixtures.js";
import { API, intercept } from "../../test/session.ts";
import server from "../server.ts";

const at = { owner: "octo", repo: "site" };
const FILE = `GET ${R}/contents/a`;

async function clientOf(host, token?) {
  const settings = { repo: [], write: [], allow: [], apiUrl: API, token };
  const services = await server.setup(settings, { env: {}, remote: true, addSecret() {}, ...host });
  return server.context(services, { signal: new AbortController().signal }).api;
}
const read = (api) => api.get("GET /repos/{owner}/{repo}/contents/{path}", { ...at, path: "a" });

test.each([
  [{}, "https://github.com"],
  [{ host: "acme.ghe.com" }, "https://acme.ghe.com"],
  [{ host: "git.example" }, "https://git.example"],
  [{ apiUrl: API }, API],
])("accounts of %j are connected at %s, once there is a client id", (settings, origin) => {
  expect(server.oauth(settings, { env: {} })).toBeUndefined();
  expect(server.oauth({ ...settings, clientId: "id" }, { env: {} })).toMatchObject({
    authorizeUrl: `${origin}/login/oauth/authorize`,
    tokenUrl: `${origin}/login/oauth/access_token`,
  });
});

test("an account's token is renewed after a 401, and its cached answers are its own", async () => {
  const github = intercept({
    [FILE]: ({ headers }) =>
      headers.authorization.endsWith("old") ? failure(401, "Bad credentials") : content("a", "hi"),
  });
  const share = () => Promise.reject(new Error("An account has limits of its own"));
  await read(await clientOf({ share, account: { token: "old", renew: async () => "new" } }));
  await read(await clientOf({ share, account: { token: "other" } }));
  expect(github.requests.map(({ headers }) => [headers.authorization, headers["if-none-match"]])).toEqual([
    ["token old", undefined],
    ["Bearer new", undefined],
    ["token other", undefined],
  ]);
  const revoked = await clientOf({ account: { token: "old", renew: async () => undefined } });
  await expect(read(revoked)).rejects.toThrow(/^auth: GitHub refused the token/);
});

test("a shared token counts each request against the limit that GitHub does", async () => {
  intercept({
    [FILE]: content("a", "hi"),
    "GET /search/code": {},
    "GET /search/issues": {},
    [`POST ${R}/issues/1/comments`]: comment(1, ""),
  });
  const taken = [];
  const api = await clientOf({ share: async (...limit) => taken.push(limit.join(" ")) }, "shared");
  await api.get("GET /search/code", { q: "x" });
  await api.get("GET /search/issues", { q: "x" });
  api.allowWrites(at);
  await api.write("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...at,
    issue_number: 1,
    body: "b",
  });
  expect(taken).toEqual(["code searches 10 60", "searches 30 60", "requests 5000 3600", "writes 80 60"]);
});
