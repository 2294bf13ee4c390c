import type { Context } from "../define.ts";
import { Formatter } from "../render/formatter.ts";
import { mention } from "../render/mrkdwn.ts";
import { Names } from "../render/names.ts";
import { escaped } from "../render/nodes.ts";

const NUMBERED = "6";
const LIST = /<div\b[^<>]*\bdata-section-style=["']?([67])\b[^<>]*>(.*?)(?:<\/div>|$)/gs;
const MENTION =
  /<a\b[^<>]*>([@#])([UWCGS][A-Z0-9]{8,20})<\/a>|(?:<|&lt;)([@#])([UWCGS][A-Z0-9]{8,20})(?:>|&gt;)/g;
/** The file id in a picture's address, which slack_get_file takes. */
const PICTURE = /<img\b[^<>]*\/(F[A-Z0-9]{8,20})\b[^<>]*>/g;
const CODE_LINE = /<p\b[^<>]*\bprettyprint\b[^<>]*>(.*?)(?:<\/p>|$)/gs;

/** Converts a canvas. Slack's markup for it is first rewritten as the HTML that means the same. */
export async function canvasAsMarkdown(context: Context, source: string): Promise<string> {
  const mentions = Array.from(source.matchAll(MENTION), (match) => match[2] ?? match[4] ?? "");
  const [format, { convertMarkup }] = await Promise.all([
    Formatter.open(context, new Names(context)),
    import("@ferrule/core/internal/media"),
  ]);
  await format.names.loadIds(mentions);
  const html = source
    .replace(MENTION, (_, sign, id, otherSign, otherId) =>
      escaped(mention(sign ?? otherSign, id ?? otherId, format)),
    )
    .replace(/(?<=<\/?)lnk\b/g, "a")
    .replace(/<\/?(?:i|em)\b[^<>]*>/g, "_")
    .replace(PICTURE, "$& $1 ")
    .replace(CODE_LINE, "<pre>$1</pre>")
    .replace(/<\/pre>\s*<pre>/g, "<br>")
    .replace(LIST, (_, style, list) =>
      style === NUMBERED ? list.replace(/(?<=<\/?)ul\b/g, "ol") : withCheckboxes(list),
    )
    // A nested list follows its item. Without the item's end tag, it lands inside it.
    .replace(/(?:<br\s*\/?>\s*)?<\/li>/g, "");
  const { markdown, omissions } = await convertMarkup(Buffer.from(html), "The canvas", "html");
  for (const { what, why, how } of omissions) context.leftOut(what, why, how);
  return markdown.replace(/^( *- )([☐☑]) /gm, (_, item, box) => `${item}[${box === "☑" ? "x" : " "}] `);
}

function withCheckboxes(list: string): string {
  return list.replace(
    /<li\b[^<>]*>/g,
    (tag) => `${tag}${/\bclass=["'][^"']*\bchecked\b/.test(tag) ? "☑" : "☐"} `,
  );
}
