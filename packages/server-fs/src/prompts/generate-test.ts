import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { embed, oneLine, under, z } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { completePath } from "../completion.ts";
import { type Context, prompt } from "../define.ts";
import { startingPoints } from "../find/entries.ts";
import { contents } from "../read/contents.ts";

const EXAMPLE_LINES = 80;
const IS_TEST = /(?:^|[\\/._-])(?:tests?|specs?|__tests__)[\\/._-]|Tests?\.\w+$/;

export const generateTestPrompt = prompt({
  name: "generate_test",
  description: "Write tests for a file, in the style of the project's nearest test.",
  input: {
    path: z.string().describe("The file to test"),
    framework: z.string().max(100).optional().describe("By default, the one that the project uses"),
  },
  complete: { path: (typed, { whitelist }) => completePath(whitelist, typed) },
  async run(args, context) {
    const place = context.whitelist.locate(args.path);
    const example = await nearestTest(context, place);
    const framework = args.framework ? oneLine(args.framework) : "the project's own test framework";
    return [
      `Write tests for ${place.name} with ${framework}. Cover what it promises, its edge cases and its failures, ` +
        "and assert exact values. Save them where this project keeps its tests, with fs_write or fs_edit.",
      embed(pathToFileURL(place.path).href),
      ...(example
        ? [
            under(
              `== ${example.name}, for its style`,
              contents(context, example, { range: { first: 1, last: EXAMPLE_LINES } }),
            ),
          ]
        : []),
    ];
  },
});

/** The file's own test if it has one, else the test whose path starts most like its own. */
async function nearestTest(context: Context, place: NamedPath): Promise<NamedPath | undefined> {
  const { whitelist, signal } = context;
  const extension = extname(place.path);
  const stem = basename(place.path, extension);
  const closeness = (other: string) => {
    let shared = 0;
    while (shared < other.length && other[shared] === place.path[shared]) shared++;
    return shared + (basename(other).includes(stem) ? place.path.length : 0);
  };
  const walks = startingPoints(context, undefined).map(async (top) =>
    (await whitelist.walk(top, { signal })).files.map((file) => join(top.path, file)),
  );
  const [nearest] = (await Promise.all(walks))
    .flat()
    .filter(
      (other) =>
        other !== place.path && extname(other) === extension && IS_TEST.test(whitelist.nameOf(other)),
    )
    .sort((a, b) => closeness(b) - closeness(a));
  return nearest ? whitelist.placeOf(nearest) : undefined;
}
