// The smallest files of each kind that their readers accept.
import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument";

const relations = (list) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATION}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

function office(main, type, parts) {
  const files = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Override PartName="/${main}" ContentType="${TYPE}.${type}.main+xml"/></Types>`,
    "_rels/.rels": relations([["officeDocument", main]]),
    ...parts,
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))),
  );
}

export function docx(paragraphs) {
  const body = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join("");
  return office("word/document.xml", "wordprocessingml.document", {
    "word/document.xml": `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
}

/** One untitled slide for each text. */
export function pptx(slides) {
  const names = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATION}"`;
  const ids = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`).join("");
  const slide = (text) =>
    `<p:sld ${names}><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`;
  return office("ppt/presentation.xml", "presentationml.presentation", {
    "ppt/presentation.xml": `<p:presentation ${names}><p:sldIdLst>${ids}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations(slides.map((_, at) => ["slide", `slides/s${at}.xml`])),
    ...Object.fromEntries(slides.map((text, at) => [`ppt/slides/s${at}.xml`, slide(text)])),
  });
}

const hex = (text) => Buffer.from(text, "utf16le").swap16().toString("hex");

/** A PDF string in UTF-16. */
export const pdfString = (text) => `<feff${hex(text)}>`;

/** Draws text with its baseline at `y`. Fonts: F Helvetica, B its bold, M Courier, U any character, X unnamed ones. */
export function textAt(
  x,
  y,
  text,
  { size = 10, font = /^[ -~]*$/.test(text) ? "F" : "U", before = "" } = {},
) {
  const string = /[UX]/.test(font) ? `<${hex(text)}>` : `(${text.replace(/[()\\]/g, "\\$&")})`;
  return `q BT /${font} ${size} Tf ${x} ${y} Td ${before} ${string} Tj ET Q\n`;
}

export const rule = (x0, y0, x1, y1) => `${x0} ${y0} m ${x1} ${y1} l S\n`;

/** Fills the page with the PDF's picture. */
export const SCAN = "q 612 0 0 792 0 0 cm /Picture Do Q\n";

const stream = (content, entries = "") =>
  `<< /Length ${content.length} ${entries} >>\nstream\n${content}\nendstream`;

function unicodeMap() {
  const byte = (value) => value.toString(16).padStart(2, "0");
  const ranges = Array.from(
    { length: 256 },
    (_, high) => `<${byte(high)}00> <${byte(high)}ff> <${byte(high)}00>`,
  );
  return stream(
    `begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange 256 beginbfrange\n${ranges.join("\n")}\nendbfrange endcmap`,
  );
}

/**
 * Each page is a list of lines, of which one that starts with `# ` is set large, or `{ content, annotations, entries }`
 * in PDF's own syntax. `bookmarks` are `[title, page]`, and `picture` is `{ jpeg, width, height }`.
 */
export function pdf(pages, { encrypted = false, bookmarks = [], picture, catalog = "" } = {}) {
  const objects = ["catalog", "pages", "<< /Type /OCG /Name (Off) >>"];
  const add = (object) => `${objects.push(object)} 0 R`;
  const standard = (name) => add(`<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`);
  const composite = (entries) =>
    add(
      `<< /Type /Font /Subtype /Type0 /BaseFont /Any /Encoding /Identity-H ${entries} /DescendantFonts [<< /Subtype /CIDFontType2 /BaseFont /Any /DW 600 /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>] >>`,
    );
  const fonts = `/F ${standard("Helvetica")} /B ${standard("Helvetica-Bold")} /M ${standard("Courier")} /U ${composite(`/ToUnicode ${add(unicodeMap())}`)} /X ${composite("")}`;
  const image = picture
    ? stream(
        picture.jpeg.toString("latin1"),
        `/Subtype /Image /Width ${picture.width} /Height ${picture.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
      )
    : stream(
        "\x20\xc0\xc0\x20",
        "/Subtype /Image /Width 2 /Height 2 /ColorSpace /DeviceGray /BitsPerComponent 8",
      );
  const resources = add(
    `<< /Font << ${fonts} >> /XObject << /Picture ${add(image)} >> /Properties << /Off 3 0 R >> >>`,
  );
  const fields = [];
  const kids = pages.map((page) => {
    const line = (text, row) =>
      textAt(72, 700 - 30 * row, text.replace("# ", ""), { size: text.startsWith("# ") ? 22 : 11 });
    const {
      content = "",
      annotations = [],
      entries = "",
    } = Array.isArray(page) ? { content: page.map(line).join("") } : page;
    const added = annotations.map((annotation) => add(`<< /Type /Annot ${annotation} >>`));
    fields.push(...added.filter((_, at) => annotations[at].includes("/Widget")));
    return add(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources ${resources} /Contents ${add(stream(content))} /Annots [${added.join(" ")}] ${entries} >>`,
    );
  });
  const first = bookmarks.reduceRight(
    (next, [title, page]) =>
      add(`<< /Title ${pdfString(title)} /Dest [${kids[page - 1]} /Fit] ${next && `/Next ${next}`} >>`),
    "",
  );
  const form = fields.length > 0 ? `/AcroForm << /Fields [${fields.join(" ")}] >>` : "";
  objects[0] = `<< /Type /Catalog /Pages 2 0 R ${form} ${first && `/Outlines << /First ${first} >>`} /OCProperties << /OCGs [3 0 R] /D << /OFF [3 0 R] >> >> ${catalog} >>`;
  objects[1] = `<< /Type /Pages /Count ${pages.length} /Kids [${kids.join(" ")}] >>`;
  const lock = encrypted
    ? `/Encrypt ${add(`<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`)} /ID [<00> <00>]`
    : "";
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  return Buffer.from(
    `${file}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}trailer\n<< /Size ${size} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`,
    "latin1",
  );
}
