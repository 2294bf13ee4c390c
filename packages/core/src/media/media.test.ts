import sharp from "sharp";
import { expect, test } from "vitest";
import { docx, pdf, pptx } from "../../test/documents.js";
import { convert, decodeText, sniff } from "../internal/media.ts";
import { toContent } from "./content.ts";
import { fitImage } from "./image.ts";

const picture = (width, height) => sharp({ create: { width, height, channels: 3, background: "teal" } });
const report = pdf([["The quarterly figures rose in every region of the country."]]);

test("a file's type comes from its content", async () => {
  const png = await picture(2, 2).png().toBuffer();
  expect(await sniff(png, "a.txt")).toEqual({ kind: "image", mimeType: "image/png" });
  expect(await sniff(report, "a.md")).toEqual({ kind: "document", mimeType: "application/pdf" });
  expect(await sniff(Buffer.from("BM is a name"), "a.TS")).toEqual({
    kind: "text",
    mimeType: "text/x-typescript",
  });
  expect((await sniff(Buffer.from([1, 0, 2]), "a.md")).kind).toBe("blob");
});

test("a byte order mark decides the encoding, and nothing is guessed", () => {
  expect(decodeText(Buffer.from("\ufeffviệt", "utf16le"))).toEqual({ text: "việt", lossy: false });
  expect(decodeText(Buffer.from("café", "latin1"))).toEqual({ text: "caf\ufffd", lossy: true });
  expect(decodeText(Buffer.from("café", "latin1"), "latin1").text).toBe("café");
  expect(() => decodeText(Buffer.from(""), "klingon")).toThrow("is not an encoding");
});

test("a small image keeps its bytes, a large one is scaled, and a turned one is set upright", async () => {
  const small = await picture(40, 20).png().toBuffer();
  expect((await fitImage(small, "a")).bytes).toBe(small);
  const large = await fitImage(await picture(4000, 2000).png().toBuffer(), "a", { maxTokens: 400 });
  expect(large.tokens).toBeLessThanOrEqual(400);
  expect(large.width / large.height).toBeCloseTo(2, 1);
  const turned = await picture(40, 20).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  expect(await fitImage(turned, "a")).toMatchObject({ width: 20, height: 40 });
  await expect(fitImage(small.subarray(0, 60), "a.png")).rejects.toThrow("a.png cannot be read as an image");
});

test.each([
  ["a.pdf", report, "quarterly figures"],
  ["a.docx", docx(["Minutes of the meeting"]), "Minutes of the meeting"],
  ["a.pptx", pptx(["Roadmap"]), "Roadmap"],
])("%s becomes Markdown", async (name, bytes, fact) => {
  expect(await toContent(bytes, name)).toMatchObject({
    kind: "document",
    text: expect.stringContaining(fact),
  });
});

test.each([
  [pdf([["secret"]], { encrypted: true }), "is encrypted"],
  [docx(["cut"]).subarray(0, 200), "is damaged"],
])("a file that cannot be converted says why (%#)", async (bytes, reason) => {
  await expect(convert(bytes, "it")).rejects.toThrow(`it ${reason}`);
});

test("a conversion that takes too long, or is cancelled, costs that one file", async () => {
  const long = pdf(Array.from({ length: 2000 }, (_, page) => [`Page ${page} of a long report`]));
  await expect(convert(long, "a", { timeoutMs: 1 })).rejects.toThrow("too_large");
  await expect(convert(long, "a", { signal: AbortSignal.timeout(5) })).rejects.toThrow("timeout");
  expect((await convert(report, "a")).markdown).toContain("quarterly");
});
