// A server that uses every name which core's README and CONTRIBUTING.md taught in version 0.1.0.
// It stands for other people's code, so a change to core must not need a change here.
import {
  attach,
  batch,
  checkSize,
  define,
  early,
  embed,
  escapeRegExp,
  exactName,
  FerruleError,
  isLoopback,
  jsonApi,
  jsonList,
  lines,
  main,
  matchingLines,
  once,
  oneLine,
  page,
  pageUpstream,
  parts,
  quote,
  quoteVerbatim,
  route,
  serve,
  serviceUrl,
  setting,
  stream,
  typed,
  under,
  unless,
  upstreamFetch,
  withoutAccents,
  z,
} from "@ferrule/core";
import { Whitelist, walk } from "@ferrule/core/files";
import { file, toContent } from "@ferrule/core/media";

export const alsoDocumented = {
  attach,
  checkSize,
  isLoopback,
  serve,
  upstreamFetch,
  Whitelist,
  walk,
  toContent,
};

const { tool, resource, prompt, server } = define({
  name: "shop",
  settings: { url: setting.text({ help: "The shop's API", default: "https://shop.example/api" }) },
  setup(settings) {
    if (!serviceUrl(settings.url)) throw new FerruleError("invalid", "The URL is not HTTPS", "Give another");
    return settings;
  },
  context: ({ url }, { signal }) => ({ shop: jsonApi({ service: "The shop", baseUrl: url, signal }) }),
});

const Order = z.object({ id: z.number(), title: z.string() });
const Orders = z.object({ items: z.array(Order), next: z.string().optional() });
const row = (order: z.infer<typeof Order>) => `#${order.id} ${oneLine(order.title)}`;

const search = tool({
  name: "search",
  effect: "read",
  description: "Find orders by words in their title.",
  input: { query: z.string() },
  run: ({ query }, { shop }) =>
    pageUpstream((after?: string) => shop.get("/orders", Orders, { query, after }), row, {
      noun: "order",
      empty: "No orders match.",
    }),
});

const get = tool({
  name: "get",
  effect: "read",
  description: "Show orders in every form.",
  input: { ids: z.array(z.number()) },
  run: ({ ids }, { shop }) =>
    batch(ids, async (id) => {
      const load = once(() => shop.get(route`/orders/${id}`, Order));
      const order = await unless(early(load()), "not_found");
      if (!order) throw new FerruleError("not_found", `There is no order ${id}`, "Find it with shop_search");
      const { title } = order;
      return parts(
        under(`${exactName(withoutAccents(title))}:`, page([order], row)),
        quote(title),
        quoteVerbatim(title),
        lines(title),
        matchingLines(title, escapeRegExp(title)),
        file(Buffer.from(title), "title.txt"),
        stream(() => [{ content: "end", rest: () => ({ at: 0, left: "1 line" }) }]),
      );
    }),
});

const create = tool({
  name: "create",
  effect: "add",
  description: "Create an order.",
  input: { title: z.string() },
  target: () => "a new order",
  async run({ title }, { shop, approve, ask, progress, projectDirs }) {
    const { note } = ask("note", "Any note?", { note: z.string() });
    const [folder = "nowhere"] = projectDirs();
    approve({ action: "Create an order", content: title });
    progress("Creating");
    return `${row(await shop.send("POST", "/orders", { title }, Order))} (${note}, from ${folder})`;
  },
});

const remove = tool({
  name: "delete",
  effect: "destroy",
  description: "Delete an order for good.",
  input: { id: z.number() },
  target: ({ id }) => `order ${id}`,
  confirm: ({ id }) => ({ action: `Delete order ${id}` }),
  run: ({ id }) => `Deleted order ${id}.`,
});

const recent = resource({
  name: "recent",
  uri: "shop://recent",
  description: "The newest orders.",
  mimeType: "application/json",
  read: async (_, { shop }) => jsonList("orders", (await shop.get("/orders", Orders)).items),
});

const note = resource({
  name: "note",
  uri: "shop://note/{id}",
  description: "One order's note.",
  read: ({ id }) => typed(`note ${id}`, "text/markdown"),
});

const investigate = prompt({
  name: "investigate_order",
  description: "Work out what is holding up an order.",
  input: { id: z.coerce.number() },
  run: ({ id }) => [embed(note.uriOf({ id: String(id) })), `Is order ${id} late?`],
});

await main(
  server({
    version: "1.0.0",
    instructions: "Use for questions about the shop's orders.",
    tools: [search, get, create, remove],
    resources: [recent, note],
    prompts: [investigate],
  }),
);
