// Decodes the image formats that sharp's own build cannot.
import { fitImage, type Image, type Pixels, unreadableImage } from "./image.ts";
import { loadHeic } from "./libraries.ts";

const MAX_PIXELS = 100_000_000;

async function decodeBmp(bytes: Uint8Array): Promise<Pixels> {
  const { decode } = await import("bmp-ts");
  const { data, width, height, bitPP } = decode(Buffer.from(bytes), { toRGBA: true });
  // Most bitmaps have no alpha, which the decoder gives as zero.
  const hasAlpha = bitPP === 32 && data.some((value, at) => at % 4 === 3 && value > 0);
  if (!hasAlpha) for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return { data, width, height };
}

export async function decodeImage(
  bytes: Uint8Array,
  name: string,
  mimeType: string,
  { maxTokens, page }: { maxTokens: number | undefined; page: number },
): Promise<Image> {
  const heic = mimeType === "image/bmp" ? undefined : await loadHeic();
  try {
    if (!heic) return await fitImage(await decodeBmp(bytes), name, { maxTokens });
    const images = await heic.all({ buffer: bytes });
    try {
      const image = images[page - 1];
      if (!image) throw new Error(`it has no page ${page}`);
      if (image.width * image.height > MAX_PIXELS) throw new Error("it has over 100 million pixels");
      const { data, width, height } = await image.decode();
      const pixels = { data: new Uint8Array(data.buffer), width, height };
      return { ...(await fitImage(pixels, name, { maxTokens })), pages: images.length };
    } finally {
      images.dispose();
    }
  } catch (cause) {
    throw unreadableImage(name, cause);
  }
}
