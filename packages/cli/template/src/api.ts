import { jsonApi, route, z } from "@ferrule/core";

const Item = z.object({ id: z.string(), title: z.string(), body: z.string().default("") });
const Items = z.object({ items: z.array(Item), next: z.string().optional() });

/** The only file that knows the service's API. */
export function itemsApi(baseUrl: string, token: string, signal: AbortSignal) {
  const headers = { authorization: `Bearer ${token}` };
  const api = jsonApi({ service: "Acme App", baseUrl, headers, signal });
  return {
    search: (query?: string, page?: string) => api.get("/items", Items, { query, page }),
    get: (id: string) => api.get(route`/items/${id}`, Item),
    comment: (id: string, text: string) =>
      api.send("POST", route`/items/${id}/comments`, { text }, z.unknown()),
  };
}
