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

/** Each page is a list of lines, and one that starts with `# ` is set large. A page with none has no text. */
export function pdf(pages, { encrypted = false } = {}) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((lines, at) => {
      const content = lines
        .map(
          (line, row) =>
            `BT /F ${line.startsWith("# ") ? 22 : 11} Tf 72 ${700 - 30 * row} Td (${line.replace("# ", "")}) Tj ET`,
        )
        .join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`,
  ];
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const lock = encrypted ? `/Encrypt ${objects.length} 0 R /ID [<00> <00>]` : "";
  const size = objects.length + 1;
  return Buffer.from(
    `${file}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}trailer\n<< /Size ${size} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`,
  );
}
