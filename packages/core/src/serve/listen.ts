import * as z from "zod";

/** The URIs that a 2026 `subscriptions/listen` request asks for. The SDK routes them, but does not tell us. */
export function listenedUris(params: unknown): string[] {
  const request = z.object({ notifications: z.object({ resourceSubscriptions: z.array(z.string()) }) });
  return request.safeParse(params).data?.notifications.resourceSubscriptions ?? [];
}

/** Starts a request's watchers, and takes out the URIs that failed, so that the acknowledgement is true. */
export async function honourListen(params: unknown, watch: (uri: string) => Promise<void>): Promise<void> {
  const uris = listenedUris(params);
  if (uris.length === 0) return;
  const results = await Promise.allSettled(uris.map(watch));
  const { notifications } = params as { notifications: { resourceSubscriptions: string[] } };
  notifications.resourceSubscriptions = uris.filter((_, index) => results[index]?.status === "fulfilled");
}
