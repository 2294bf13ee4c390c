import { runDocument } from "./graphql.js";
import { complete, findOperation, requestProblems, responseOf, responseProblems, withNulls } from "./rest.js";

/** Statuses that GitHub's documentation gives for any route. */
const ANYWHERE = [301, 304, 401, 403, 404, 410, 429, 451, 500, 502, 503, 504];
/** Where logs and images are downloaded from, which is not part of the API. */
const DOWNLOAD = /^\/(?:storage|user-attachments)\//;

/**
 * Holds a fake GitHub to GitHub's specification. Each request and answer that breaks it is added to `problems`.
 * With `requestsOnly`, answers pass as they are. `chance` picks optional fields to set to null.
 */
export function checked(answer, problems, { requestsOnly = false, chance } = {}) {
  return async (request) => {
    const url = new URL(request.url);
    const text = await request.clone().text();
    const body = text ? JSON.parse(text) : undefined;
    const response = await answer(request);
    const path = decodeURIComponent(url.pathname)
      .replace(/^\/api\/v3|\/$/g, "")
      .replace(/^\/repositories\/\d+/, "/repos/owner/name");
    if (DOWNLOAD.test(path)) return response;
    const report = (list = []) =>
      problems.push(...list.map((problem) => `${request.method} ${path}: ${problem}`));
    const isJson = !requestsOnly && response.ok && response.headers.get("content-type")?.includes("json");
    const data = isJson ? await response.clone().json() : undefined;
    const replace = (value) => new Response(JSON.stringify(value), response);

    if (path.endsWith("/graphql")) {
      const hasData = !!data?.data;
      const result = runDocument(body, data?.data, chance);
      // Only an error in a fixture has a path.
      report(
        result.errors
          ?.filter((error) => hasData || !error.path)
          .map((error) => `${error.message} ${error.path}`),
      );
      return hasData ? replace({ ...data, data: result.data }) : response;
    }
    const operation = findOperation(request.method, path);
    report(operation ? requestProblems(operation, url.searchParams, body) : ["no such route"]);
    if (!operation || requestsOnly || ANYWHERE.includes(response.status)) return response;
    const documented = responseOf(operation, response.status);
    // A log is served by a redirect, which most fakes skip.
    if (!documented && !path.endsWith("/logs")) report([`never answers ${response.status}`]);
    if (!isJson || !documented?.schema) return response;
    const full = complete(documented.schema, data);
    report(responseProblems(documented.schema, full));
    return replace(chance ? withNulls(documented.schema, full, chance) : full);
  };
}
