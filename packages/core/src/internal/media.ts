// For the CLI and the servers in this repository. It promises nothing: any release may change it.
export { binaryNote, notUtf8Note } from "../media/content.ts";
export { convertDocument } from "../media/document.ts";
export { isText, SNIFF_BYTES, sniff, textType } from "../media/sniff.ts";
export { decodeText, encodingNamed, UTF16_HINT } from "../media/text.ts";
