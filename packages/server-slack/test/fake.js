// A stateful Slack behind one function from Request to Response, for msw and for a loopback server.
import { methodsOf, Refused } from "./methods.js";
import { TOKENS, Workspace } from "./workspace.js";

const LOGIN_PAGE = "<!DOCTYPE html><html><title>Slack</title><body>Sign in to your workspace</body></html>";

/** Requests a minute, for the methods whose tier is not 3. */
const PER_MINUTE = [
  [/^(?:search\.|pins\.|slackLists\.|usergroups\.|users\.list|conversations\.list|reactions\.remove)/, 20],
  [/^(?:auth\.test|users\.info|files\.|conversations\.members)/, 100],
];

export const throttled = (seconds = 30) =>
  Response.json(
    { ok: false, error: "ratelimited" },
    { status: 429, headers: { "retry-after": String(seconds) } },
  );
export const refused = (error) => Response.json({ ok: false, error });
export const loginPage = () =>
  new Response(LOGIN_PAGE, { headers: { "content-type": "text/html; charset=utf-8" } });

export class FakeSlack extends Workspace {
  origin = "http://127.0.0.1:9";
  /** `{ method, args, role }` for each request, in order. */
  requests = [];
  pageSize = 1000;
  /** Sends an empty page with a cursor before each real one. */
  emptyPages = false;
  /** Pages a thread as it does history. The reference says only that a thread comes earliest first. */
  threadsLikeHistory = false;
  latencyMs = 0;
  /** Search gives only the first of the matches that are within a minute of each other. */
  mergesMatches = false;
  /** A pattern for the queries that find nothing. Slack's reference promises only words, `in:` and `from:`. */
  emptySearches = undefined;
  /** Answers 429 past each method's rate tier. */
  enforcesTiers = false;
  throttledCount = 0;
  #times = new Map();
  /** By method: `(nth, carryOut) => Response | undefined`, to fail in place of the answer or after it. */
  faults = {};

  calls(method) {
    return this.requests.filter((request) => request.method === method);
  }

  /** Starts a new minute for the rate tiers. */
  resetTiers() {
    this.#times.clear();
    this.throttledCount = 0;
  }

  handle = async (request) => {
    const url = new URL(request.url);
    const body = Buffer.from(await request.arrayBuffer());
    const [, area, ...path] = url.pathname.split("/");
    const method = area === "api" ? path.at(-1) : area;
    const { token, ...args } =
      area === "api" ? Object.fromEntries([...url.searchParams, ...new URLSearchParams(String(body))]) : {};
    const given = (request.headers.get("authorization")?.replace("Bearer ", "") ?? token)?.replace(
      /^xoxe\./,
      "",
    );
    const role = Object.keys(TOKENS).find((key) => TOKENS[key] === given);
    this.requests.push({ method, args, role });
    const nth = this.faults[method] && this.calls(method).length;
    if (this.latencyMs) await new Promise((resume) => setTimeout(resume, this.latencyMs));
    const carryOut = () =>
      area === "api" ? this.#call(method, args, role) : this.#transfer(area, url, body, role);
    return this.faults[method]?.(nth, carryOut) ?? carryOut();
  };

  #call(method, args, role) {
    if (!role) return refused("invalid_auth");
    if (this.enforcesTiers) {
      const times = (this.#times.get(method) ?? []).filter((time) => time > Date.now() - 60_000);
      if (times.length >= (PER_MINUTE.find(([names]) => names.test(method))?.[1] ?? 50)) {
        this.throttledCount++;
        return throttled(Math.ceil((times[0] + 60_000 - Date.now()) / 1000));
      }
      this.#times.set(method, [...times, Date.now()]);
    }
    const headers = { "x-oauth-scopes": this.scopes[role].join(",") };
    const run = methodsOf(this, { role, user: role === "user" ? this.me : this.bot })[method];
    try {
      return run ? Response.json({ ok: true, ...run(args) }, { headers }) : refused("unknown_method");
    } catch (error) {
      if (error instanceof Refused) return Response.json(error.body, { headers });
      throw error;
    }
  }

  #transfer(area, { pathname }, body, role) {
    const file = this.files.find(({ id }) => pathname.includes(id));
    if (!file) return new Response(null, { status: 404 });
    if (area === "upload") {
      file.bytes = body;
      return new Response(`OK - ${body.length}`);
    }
    if (!this.scopes[role]?.includes("files:read")) return loginPage();
    return new Response(file.bytes, { headers: { "content-type": file.mimetype } });
  }
}
