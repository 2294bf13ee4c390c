// The images in an issue. Only GitHub's own hosts are asked, and never with the token.
import {
  attach,
  count,
  FerruleError,
  parts,
  type Reply,
  under,
  upstreamFetch,
  type View,
} from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { GitHubHost } from "../api/host.ts";
import type { Repo, Schema } from "../api/types.ts";
import { who } from "../render/common.ts";

const MOST_IMAGES = 4;
/** GitHub's own limit for an attached image. */
const MAX_IMAGE_BYTES = 10 * 1024 * 1024;
const MOST_TOKENS = 1200;
const IMAGE = /!\[[^[\]]*\][([]|<img\b/gi;
const HTML = "application/vnd.github.html+json";

export function isImageHost(url: URL, { web, cloud, loopback }: GitHubHost): boolean {
  if (url.protocol !== "https:" && !(loopback && url.host === web)) return false;
  if (cloud && /^(?:private-)?user-images\.githubusercontent\.com$/.test(url.host)) return true;
  // Other paths of the host could be anything, the API included.
  return (
    url.host === `media.${web}` ||
    (url.host === web && /^\/(?:user-attachments|storage)\//.test(url.pathname))
  );
}

/** Gives the first images of an issue and its comments, or only counts them if `isShown` is false. */
export async function screenshots(
  api: Api,
  repo: Repo,
  issue: Schema<"issue">,
  comments: readonly Schema<"issue-comment">[],
  isShown: boolean,
  view: View,
): Promise<Reply> {
  const posts = [issue, ...comments.filter(({ minimized }) => !minimized)].filter(({ body }) =>
    body?.match(IMAGE),
  );
  const where = `of #${issue.number}`;
  if (!isShown) {
    if (posts.length > 0)
      view.leftOut(`the images ${where}`, "not shown with several issues", "Read that issue alone");
    return "";
  }
  // Only the rendered text holds addresses that work for a private repository. They are signed, and soon expire.
  const addressesIn = async (post: (typeof posts)[number]) => {
    const request =
      post === issue
        ? api.page(
            "GET /repos/{owner}/{repo}/issues/{issue_number}",
            { ...repo, issue_number: issue.number },
            HTML,
          )
        : api.page(
            "GET /repos/{owner}/{repo}/issues/comments/{comment_id}",
            { ...repo, comment_id: Number(post.id) },
            HTML,
          );
    const html =
      (await api.optional<Awaited<typeof request>>(`the images ${where}`, request))?.data.body_html ?? "";
    const sources = [...html.matchAll(/<img\b[^<>]*?\ssrc="([^"]+)"/g)].map(([, source = ""]) =>
      source.replaceAll("&amp;", "&"),
    );
    return sources
      .flatMap((source) => URL.parse(source, `https://${api.host.web}`) ?? [])
      .map((url) => ({ url, author: who(post.user) }));
  };
  const found = (await Promise.all(posts.slice(0, 2 * MOST_IMAGES).map(addressesIn))).flat();
  const own = found.filter(({ url }) => isImageHost(url, api.host));
  if (own.length < found.length)
    view.leftOut(
      `${count(found.length - own.length, "image")} ${where}`,
      "not uploaded to GitHub",
      "Follow the links in the text",
    );
  if (own.length > MOST_IMAGES || posts.length > 2 * MOST_IMAGES)
    view.leftOut(
      `any later images ${where}`,
      "too many to show",
      "Read the link of the comment that holds one",
    );

  const show = async ({ url, author }: (typeof own)[number], index: number) => {
    const image = await api.optional(`image ${index + 1} ${where}`, download(url, api.host, view));
    return image ? under(`image ${index + 1}, from ${author}:`, attach(image)) : "";
  };
  return parts(...(await Promise.all(own.slice(0, MOST_IMAGES).map(show))));
}

async function download(url: URL, host: GitHubHost, { signal, budget }: View) {
  const failure = (what: string) => new FerruleError("unavailable", what, "Open it in a browser");
  const guard = (next: URL) => {
    if (!isImageHost(next, host)) throw failure(`it is kept on ${next.host}`);
  };
  const response = await upstreamFetch({ service: "GitHub", signal, maxBytes: MAX_IMAGE_BYTES, guard })(url);
  if (!response.ok) throw failure(`GitHub answered ${response.status}`);
  const [bytes, { toContent }] = await Promise.all([response.arrayBuffer(), import("@ferrule/core/media")]);
  const content = await toContent(new Uint8Array(bytes), "image", {
    imageTokens: Math.min(MOST_TOKENS, budget / 2),
    signal,
  });
  if (content.kind !== "image") throw failure(`it is ${content.mimeType}`);
  return content.image;
}
