import * as z from "zod";

/** The URIs that a 2026 `subscriptions/listen` request asks for. The SDK routes them, but does not tell us. */
export function listenedUris(params: unknown): string[] {
  const request = z.object({ notifications: z.object({ resourceSubscriptions: z.array(z.string()) }) });
  return request.safeParse(params).data?.notifications.resourceSubscriptions ?? [];
}
