import { under, z } from "@ferrule/core";
import { parseRange } from "@ferrule/core/text";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { openFile } from "../finding/files.ts";
import { describeFile } from "../render/body.ts";

export const getFile = tool({
  name: "get_file",
  effect: "read",
  description: "Read an attached file: text, image, PDF or Office.",
  input: {
    file: referenceText.describe("Id (F…) or link"),
    lines: z.string().max(40).optional().describe("10-40, or -50 for the tail"),
    pattern: z.string().max(1000).optional().describe("Only lines matching this regex"),
  },
  target: ({ file }) => file,
  async run({ file: given, lines, pattern }, context) {
    const range = lines ? parseRange(lines) : undefined;
    const [{ file, bytes, name }, media] = await Promise.all([
      openFile(context, given),
      import("@ferrule/core/media"),
    ]);
    return under(describeFile(file), media.file(bytes, name, { range, pattern }));
  },
});
