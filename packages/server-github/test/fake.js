// A GitHub made of a table of routes. Paging, ETags and errors follow GitHub's documentation.
import { createHash } from "node:crypto";

export const failure = (status, message, { headers, ...fields } = {}) =>
  Response.json({ message, ...fields }, { status, headers });

export const redirect = (location, status = 301) => new Response(null, { status, headers: { location } });

const LISTS = ["items", "check_runs", "workflow_runs", "jobs", "statuses", "commits"];

function paged(data, url) {
  const key = Array.isArray(data) ? undefined : LISTS.find((name) => Array.isArray(data[name]));
  const list = key ? data[key] : data;
  if (!Array.isArray(list) || url.pathname.includes("/contents")) return { data };
  const size = Math.min(100, Number(url.searchParams.get("per_page") ?? 30));
  const page = Number(url.searchParams.get("page") ?? 1);
  const last = Math.ceil(list.length / size);
  const link = (number, relation) => {
    const target = new URL(url);
    target.searchParams.set("page", number);
    return `<${target}>; rel="${relation}"`;
  };
  const items = list.slice((page - 1) * size, page * size);
  return {
    data: key ? { ...data, [key]: items } : items,
    link: page < last ? `${link(page + 1, "next")}, ${link(last, "last")}` : undefined,
  };
}

/**
 * `routes` maps `GET /path` to data, a Response, or a function of the request that gives either.
 * `GRAPHQL <field>` answers a document that holds that field.
 */
export function fakeGitHub(routes) {
  const requests = [];
  async function answer(request) {
    const url = new URL(request.url);
    const text = await request.text();
    const body = text ? JSON.parse(text) : undefined;
    const path = decodeURIComponent(url.pathname).replace(/\/$/, "");
    const route = path.endsWith("/graphql")
      ? Object.keys(routes).find((key) => key.startsWith("GRAPHQL ") && body.query.includes(key.slice(8)))
      : `${request.method} ${path}`;
    const query = Object.fromEntries(url.searchParams);
    const seen = { route, url, query, body, headers: Object.fromEntries(request.headers) };
    requests.push(seen);
    const result = typeof routes[route] === "function" ? await routes[route](seen) : routes[route];
    if (result === undefined) return failure(404, "Not Found");
    if (result instanceof Response) return result === routes[route] ? result.clone() : result;
    if (route.startsWith("GRAPHQL")) return Response.json({ data: result });
    if (request.method !== "GET")
      return Response.json(result, {
        status: request.method === "POST" && !/\/(?:labels|reviews)$/.test(path) ? 201 : 200,
      });
    const { data, link } = paged(result, url);
    const json = JSON.stringify(data);
    const etag = `"${createHash("md5").update(json).digest("hex")}"`;
    seen.notModified = request.headers.get("if-none-match") === etag;
    if (seen.notModified) return new Response(null, { status: 304, headers: { etag } });
    return new Response(json, {
      headers: { "content-type": "application/json", etag, ...(link && { link }) },
    });
  }
  return {
    routes,
    requests,
    answer,
    sent: (route) => requests.filter((request) => request.route === route),
    writes: () =>
      requests.filter(({ route = "" }) =>
        /^(?:POST|PATCH|PUT|DELETE|GRAPHQL (?:resolve|create|add|update|clear))/.test(route),
      ),
  };
}
