import { checkContract, connect } from "@ferrule/core/testing";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import server from "./server.ts";

const API = "http://127.0.0.1:9/api";
const env = { ACME_APP_TOKEN: "test-token", ACME_APP_API_URL: API };
const items = Array.from({ length: 120 }, (_, n) => ({ id: `i${n}`, title: `Item ${n}`, body: "Some text" }));
const comments = [];

const service = setupServer(
  http.all(`${API}/*`, ({ request }) => {
    if (request.headers.get("authorization") !== "Bearer test-token")
      return new HttpResponse(null, { status: 401 });
  }),
  http.get(`${API}/items`, ({ request }) => {
    const { query = "", page = "0" } = Object.fromEntries(new URL(request.url).searchParams);
    const found = items.filter(({ title }) => title.includes(query));
    const end = Number(page) + 50;
    const next = end < found.length ? String(end) : undefined;
    return HttpResponse.json({ items: found.slice(Number(page), end), next });
  }),
  http.post(`${API}/items/:id/comments`, async ({ params, request }) => {
    comments.push([params.id, await request.json()]);
    return new HttpResponse(null, { status: 204 });
  }),
  http.get(`${API}/items/:id`, ({ params }) => {
    const item = items.find(({ id }) => id === params.id);
    return item ? HttpResponse.json(item) : new HttpResponse(null, { status: 404 });
  }),
);
beforeAll(() => service.listen({ onUnhandledRequest: "error" }));
afterAll(() => service.close());

async function open(options = {}) {
  const session = await connect(server, { env, ...options });
  onTestFinished(session.close);
  return session;
}

const SEARCH = "acmeapp_search";

test("keeps the contract", async () => {
  expect(await checkContract(server, { env, examples: { [SEARCH]: {} } })).toEqual([]);
});

test("finds items", async () => {
  const { call } = await open();
  expect((await call(SEARCH, { query: "Item 42" })).text).toBe("- i42 Item 42");
});

test("pages through every item once", async () => {
  const { pages } = await open({ maxTokens: 500 });
  const replies = await pages(SEARCH);
  expect(replies.length).toBeGreaterThan(1);
  expect(replies.flatMap(({ text }) => text.match(/(?<=^- )\S+/gm))).toEqual(items.map(({ id }) => id));
});

test("reads an item as a resource, and puts it in a prompt", async () => {
  const { read, client } = await open();
  const uri = "acme-app://item/i7";
  expect((await read(uri)).text).toBe("# Item 7\n> Some text");
  await expect(read(`${uri}000`)).rejects.toThrow("not_found");
  const name = "summarize_acmeapp_item";
  const { messages } = await client.getPrompt({ name, arguments: { id: "i7" } });
  expect(messages[0].content.resource.uri).toBe(uri);
});

test("comments only where the person or --write allows it", async () => {
  const { call, asked } = await open({ approve: false, settings: { write: "i1" } });
  for (const id of ["i1", "i2"]) await call("acmeapp_comment", { id, text: "Hello" });
  expect(comments).toEqual([["i1", { text: "Hello" }]]);
  expect(asked).toEqual(["Comment on i2\n\nHello"]);
});

test.each(["", "wrong-token"])("says what to do when the token is %j", async (token) => {
  const { call } = await open({ env: { ...env, ACME_APP_TOKEN: token } });
  expect((await call(SEARCH)).text).toMatch(/^auth: /);
});
