// Loads the compiled libraries that read documents and images.
import { loadNative } from "../errors/native.ts";

export const loadSharp = () => loadNative("sharp", async () => (await import("sharp")).default);
export const loadHeic = () => loadNative("libheif", async () => (await import("heic-decode")).default);
export const loadAnydoc = () => loadNative("anydoc", () => import("@firecrawl/anydoc"));
