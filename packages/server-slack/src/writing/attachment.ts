import { byteSize, FerruleError, z } from "@ferrule/core";
import { Masker } from "@ferrule/core/internal";
import type { Context } from "../define.ts";

const MAX_UPLOAD_BYTES = 100 * 1024 * 1024;
const BINARY_NAME =
  /\.(?:png|jpe?g|gif|webp|bmp|ico|tiff?|heic|pdf|zip|gz|docx?|xlsx?|pptx?|mp[34]|mov|wav|webm)$/i;

export const attachmentInput = z.strictObject({
  path: z.string().min(1).max(4096).optional(),
  name: z
    .string()
    .regex(/^[^/\\\p{Cc}]{1,255}$/u, "must be a file name, without folders")
    .meta({ pattern: undefined })
    .optional(),
  content: z.string().min(1).max(1_000_000).optional(),
});

export interface Attachment {
  name: string;
  bytes: Buffer;
  /** What the person is shown. It changes whenever the bytes do. */
  summary: string;
}

export async function loadAttachment(
  context: Context,
  file: z.output<typeof attachmentInput>,
): Promise<Attachment> {
  const { path, name, content } = file;
  if (path !== undefined && content === undefined) return fromDisk(context, path, name);
  if (path !== undefined || !name || content === undefined)
    throw new FerruleError("invalid", "file needs either path, or name and content", "Give one of the two");
  if (BINARY_NAME.test(name) || /^data:[\w/+.-]*;base64,/.test(content)) {
    const what = `file.content is sent as text, so ${name} would not open`;
    throw new FerruleError("invalid", what, "Give file.path, in a folder that --upload-dir names");
  }
  return { name, bytes: Buffer.from(content), summary: `File ${name}:\n${content}` };
}

async function fromDisk(context: Context, path: string, givenName: string | undefined): Promise<Attachment> {
  const { rules, host, uploadRoots } = context;
  if (rules.uploadDir.length === 0) {
    const fix = "The person can name one with --upload-dir. For text, give file.name and file.content";
    throw new FerruleError("denied", "No folder is open for uploads", fix);
  }
  if (!context.hasScope("fs:read")) {
    const what = "Uploading a file of this machine needs the scope fs:read, which the access token lacks";
    throw new FerruleError("denied", what, "Sign in again and ask for that scope");
  }
  const { Whitelist } = await import("@ferrule/core/files");
  const whitelist = new Whitelist({ dirs: [], readOnlyDirs: rules.uploadDir, host, pinned: uploadRoots });
  const found = whitelist.locate(path);
  const { bytes } = whitelist.readUnmasked(found, MAX_UPLOAD_BYTES);
  if (bytes.length === 0)
    throw new FerruleError("invalid", `${found.name} is empty`, "Slack takes no empty file");
  // --unmask is for reading, and does not let a credential be sent.
  if (Masker.fromData({ ...host.masker.toData(), isOn: true }).ranges(bytes).length > 0)
    throw new FerruleError(
      "denied",
      `${found.name} holds a credential, so nothing was sent`,
      "Post a copy without it",
    );
  const { basename } = process.getBuiltinModule("node:path");
  const name = givenName ?? basename(found.via ?? found.path);
  const hash = process.getBuiltinModule("node:crypto").hash("sha256", bytes);
  return {
    name,
    bytes,
    summary: `File ${name}, ${byteSize(bytes.length)}, from ${found.path} (SHA-256 ${hash})`,
  };
}
