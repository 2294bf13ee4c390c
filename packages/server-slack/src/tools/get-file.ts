import { under, z } from "@ferrule/core";
import { parseRange } from "@ferrule/core/text";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { openFile } from "../finding/files.ts";
import { describeFile } from "../render/body.ts";

export const getFile = tool({
  name: "get_file",
  effect: "read",
  description: "Read a file: text, image, PDF, Office, canvas, list or clip transcript.",
  input: {
    file: referenceText.describe("Id (F…) or link; may end in #p3-5, #Sheet or #heading"),
    lines: z.string().max(40).optional().describe("10-40, or -50 for the tail"),
    pattern: z.string().max(1000).optional().describe("Only lines matching this regex"),
    outline: z.boolean().optional(),
    image: z.boolean().optional().describe("PDF pages as pictures"),
  },
  target: ({ file }) => file,
  async run({ file: given, lines, pattern, outline, image }, context) {
    // A first # starts a channel's name.
    const [, where = given, fragment] = /^(.[^#]*)#(.+)$/s.exec(given) ?? [];
    const range = lines ? parseRange(lines) : undefined;
    const [{ file, bytes, name }, media] = await Promise.all([
      openFile(context, where),
      import("@ferrule/core/media"),
    ]);
    // No cacheDir: a Slack file is never written to this machine's disk.
    const options = {
      range,
      pattern,
      fragment,
      outline,
      image,
      imageHint: "Give its #page with image: true",
    };
    return under(describeFile(file), media.file(bytes, name, options));
  },
});
