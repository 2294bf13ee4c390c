import { FerruleError, isFerruleError } from "../errors/error.ts";
import type { Attachment } from "../paging/page.ts";
import { loadSharp } from "./libraries.ts";

export interface Image extends Attachment {
  width: number;
  height: number;
  original: { width: number; height: number };
  /** Pages or frames in the file. */
  pages: number;
}

/** A decoded image, with four bytes a pixel: red, green, blue and alpha. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

export interface FitImageOptions {
  maxTokens?: number | undefined;
  /** From 1. */
  page?: number;
}

// Models scale anything larger down themselves, and charge about one token for this many pixels.
const MAX_EDGE = 1568;
const MAX_TOKENS = 1600;
const PIXELS_PER_TOKEN = 750;
const MAX_BYTES = 1024 * 1024;
// Tiny images are not free: this also bounds how many fit one message.
const BYTES_PER_TOKEN = MAX_BYTES / MAX_TOKENS;
export const IMAGE_SHARE_OF_BUDGET = 0.6;
const SENT_AS_IS = ["png", "jpeg", "gif", "webp"];

/** The factor that brings an image to the largest size that a model takes for these tokens. */
export function scaleToFit(width: number, height: number, maxTokens = MAX_TOKENS): number {
  const pixels = Math.min(maxTokens, MAX_TOKENS) * PIXELS_PER_TOKEN;
  return Math.min(MAX_EDGE / Math.max(width, height), Math.sqrt(pixels / (width * height)));
}

export function unreadableImage(name: string, cause: unknown): FerruleError {
  if (isFerruleError(cause)) return cause;
  const reason = (cause as Error).message.split("\n", 1)[0];
  return new FerruleError(
    "invalid",
    `${name} cannot be read as an image (${reason})`,
    "Check that the file is whole",
    {
      cause,
    },
  );
}

/** Makes an upright image that every model accepts, of at most `maxTokens`. A small one keeps its bytes. */
export async function fitImage(
  input: Uint8Array | Pixels,
  name: string,
  { maxTokens = MAX_TOKENS, page = 1 }: FitImageOptions = {},
): Promise<Image> {
  const sharp = await loadSharp();
  const tokens = Math.min(maxTokens, MAX_TOKENS);
  const bytes = "data" in input ? input.data : input;
  const raw =
    "data" in input ? ({ width: input.width, height: input.height, channels: 4 } as const) : undefined;
  try {
    const source = sharp(bytes, { autoOrient: true, failOn: "error", page: page - 1, raw });
    const { format, autoOrient: original, orientation = 1, pages = 1 } = await source.metadata();
    const describe = (data: Uint8Array, type: string, { width, height }: typeof original): Image => {
      const cost = Math.max((width * height) / PIXELS_PER_TOKEN, data.length / BYTES_PER_TOKEN);
      return {
        bytes: data,
        mimeType: `image/${type}`,
        width,
        height,
        original,
        pages,
        tokens: Math.ceil(cost),
      };
    };
    const { width, height } = original;
    const scale = Math.min(1, scaleToFit(width, height, tokens));
    const unchanged = describe(bytes, format, original);
    if (
      scale === 1 &&
      unchanged.tokens <= tokens &&
      SENT_AS_IS.includes(format) &&
      orientation === 1 &&
      pages === 1
    ) {
      // A damaged image in the conversation makes a model's API refuse every later turn.
      await source.resize(1, 1).raw().toBuffer();
      return unchanged;
    }
    const scaled = source.resize(
      Math.max(1, Math.floor(width * scale)),
      Math.max(1, Math.floor(height * scale)),
      { fit: "fill" },
    );
    // Screenshots stay sharp as PNG; what is too heavy that way is a photo.
    if (format !== "jpeg") {
      const { data, info } = await scaled.clone().png().toBuffer({ resolveWithObject: true });
      if (data.length <= tokens * BYTES_PER_TOKEN) return describe(data, "png", info);
    }
    const { data, info } = await scaled
      .flatten({ background: "white" })
      .jpeg({ quality: 75 })
      .toBuffer({ resolveWithObject: true });
    return describe(data, "jpeg", info);
  } catch (cause) {
    throw unreadableImage(name, cause);
  }
}
