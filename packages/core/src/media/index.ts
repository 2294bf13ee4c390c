export { binaryNote, type Content, file, notUtf8Note, toContent } from "./content.ts";
export { convertDocument } from "./document.ts";
export { fitImage } from "./image.ts";
export { type FileType, isText, SNIFF_BYTES, sniff, textType } from "./sniff.ts";
export { decodeText, encodingNamed, UTF16_HINT } from "./text.ts";
