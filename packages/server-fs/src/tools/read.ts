import { batch, exactName, parts, under, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { contents } from "../read/contents.ts";
import { parseReference } from "../read/reference.ts";

export const read = tool({
  name: "read",
  effect: "read",
  alwaysLoad: true,
  description:
    "Read text, images, PDF, Office files, archives. A path may end in #Class.method, #Heading, #Sheet, #p3-5, :10-40,60-70 or :-50 (tail). outline: only signatures or headings. image: PDF pages as pictures.",
  input: {
    paths: z.array(z.string()).min(1).max(1000),
    outline: z.boolean().optional(),
    image: z.boolean().optional(),
    encoding: z.string().max(40).optional(),
  },
  target: ({ paths }) => paths,
  run: ({ paths, ...options }, context) =>
    batch(
      paths,
      (reference) => {
        const { path, fragment, ranges } = parseReference(context.whitelist, reference);
        const place = context.whitelist.locate(path);
        const shown = (range = ranges[0]) => contents(context, place, { ...options, fragment, range });
        const reply = ranges.length > 1 ? parts(...ranges.map(shown)) : shown();
        return paths.length > 1 ? under(`== ${place.name}`, reply) : reply;
      },
      { noun: "file", label: (reference) => exactName(reference.replace(/:[\d,-]+$|(?<=\.\w+)#.*/, "")) },
    ),
});
