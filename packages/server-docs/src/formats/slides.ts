import { randomUUID } from "node:crypto";
import { convertDocument } from "@ferrule/core/internal/media";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const PRESENTATION = "ppt/presentation.xml";
const RELATIONS = "ppt/_rels/presentation.xml.rels";
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAX_UNPACKED_BYTES = 128 * 1024 * 1024;

const dividerSlide = (text: string) =>
  `<p:sld xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main">` +
  `<p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>` +
  "</p:spTree></p:cSld></p:sld>";

/**
 * Each slide's Markdown. The converter does not say where a slide ends, so it is given a copy of the deck with a
 * divider slide before each real one. Nothing, if the deck is not laid out as usual.
 */
export async function convertSlides(bytes: Uint8Array, name: string): Promise<string[] | undefined> {
  let unpacked = 0;
  const files = unzipSync(bytes, {
    filter({ name: part, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(part)) return false;
      unpacked += originalSize;
      if (unpacked > MAX_UNPACKED_BYTES) throw new RangeError("The deck unpacks to too much");
      return true;
    },
  });
  const [presentation, relations] = [files[PRESENTATION], files[RELATIONS]];
  if (!presentation || !relations) return undefined;
  const divider = randomUUID().replaceAll("-", "");
  const added: string[] = [];
  const divided = strFromU8(presentation).replace(/<(\w+):sldId\s[^<>]*?(\w+):id=/g, (slide, p, r) => {
    const id = `divider${added.length}`;
    files[`ppt/slides/${id}.xml`] = strToU8(dividerSlide(divider));
    added.push(
      `<Relationship Id="${id}" Type="${SCHEMAS}/officeDocument/2006/relationships/slide" Target="slides/${id}.xml"/>`,
    );
    return `<${p}:sldId id="${2 ** 31 - added.length}" ${r}:id="${id}"/>${slide}`;
  });
  files[PRESENTATION] = strToU8(divided);
  files[RELATIONS] = strToU8(strFromU8(relations).replace("</Relationships>", `${added.join("")}$&`));
  const slides = (await convertDocument(zipSync(files, { level: 0 }), name)).split(divider).slice(1);
  return slides.length > 0 && slides.length === added.length ? slides : undefined;
}
