import { FerruleError } from "../../errors/error.ts";
import type { Converted, Omission } from "../converted.ts";
import { mark, markBlock, oneLine } from "../markup/marks.ts";
import { numeral } from "../markup/numeral.ts";
import type { Package } from "./package.ts";
import { Source } from "./source.ts";
import { controlFiller } from "./word-bindings.ts";
import { PAGE_NUMBER } from "./word-fields.ts";
import { Numbering } from "./word-numbering.ts";
import { type Block, joinBlocks, Story, type WordDocument } from "./word-story.ts";
import { Styles } from "./word-styles.ts";
import {
  attribute,
  child,
  children,
  findAll,
  indexBy,
  integer,
  isOn,
  isTrue,
  prefixedAttribute,
  val,
  type Xml,
} from "./xml.ts";

/** The footnotes, endnotes or comments that have not been shown yet, by id. */
interface Annotations {
  byId: Map<string | undefined, Xml>;
  source: Source;
  shown: number;
}

/** Reads a Word document. A note or comment follows the paragraph that refers to it, so one reply has both. */
export async function convertWord(zip: Package, path: string): Promise<Converted> {
  const omissions: Omission[] = [];
  const source = await Source.load(zip, path, omissions);
  const related = (type: string) => zip.related(source.relations, type);
  const annotations = async (name: string): Promise<Annotations> => {
    const part = zip.relatedPath(source.relations, `${name}s`);
    const byId = indexBy(children(await related(`${name}s`), name), "id");
    return { byId, source: part ? await Source.load(zip, part, omissions) : source, shown: 0 };
  };
  const notes = { footnote: await annotations("footnote"), endnote: await annotations("endnote") };
  const comments = await annotations("comment");
  const commentStates = indexBy(children(await related("commentsExtended"), "commentEx"), "paraId");
  const settings = await related("settings");
  const styles = new Styles(await related("styles"));
  const fillControls = await controlFiller(zip, source.relations);

  const storyText = (element: Xml | undefined, from: Source) => {
    fillControls(element);
    return joinBlocks(new Story(document, from).blocks(element?.children ?? []));
  };
  // Removed as it is shown, so that a note that refers to itself ends.
  const take = ({ byId }: Annotations, id: string | undefined) => {
    const element = byId.get(id);
    byId.delete(id);
    return element;
  };
  const pendingNotes: Block[] = [];
  const document: WordDocument = {
    styles,
    numbering: new Numbering(await related("numbering"), styles),
    note(reference) {
      const kind = reference.name === "endnoteReference" ? "endnote" : "footnote";
      const rules = child(settings, `${kind}Pr`);
      const id = attribute(reference, "id");
      const number = isTrue(attribute(reference, "customMarkFollows"))
        ? `*${id}`
        : numeral(
            integer(val(rules, "numStart"), 1) + notes[kind].shown++,
            val(rules, "numFmt") ?? (kind === "endnote" ? "lowerRoman" : ""),
          );
      const label = `[^${kind === "endnote" ? "end-" : ""}${number}]`;
      pendingNotes.push({ text: `${label}: ${storyText(take(notes[kind], id), notes[kind].source)}` });
      return label;
    },
    comment(id, about) {
      const comment = take(comments, id);
      const state = commentStates.get(attribute(findAll(comment, "p").at(-1), "paraId"));
      const isReply = attribute(state, "paraIdParent");
      const author = oneLine(attribute(comment, "author") ?? "");
      const words = [
        isTrue(attribute(state, "done")) && "resolved",
        isReply ? "reply" : "comment",
        author && `by ${author}`,
        about && !isReply && `on "${about}"`,
      ];
      return mark(words.filter(Boolean).join(" "), storyText(comment, comments.source));
    },
  };

  const isColoured = isOn(child(settings, "displayBackgroundShape")) && (await hasBackground(zip, path));
  const body = new Story(document, source, !isColoured);
  const blocks: Block[] = [];
  const sections: Xml[] = [];
  const checkKind = ({ name }: Xml) => {
    if (name !== "document")
      throw new FerruleError(
        "invalid",
        `${zip.name} is not a document, workbook or presentation`,
        "Save it as PDF",
      );
  };
  for await (const elements of zip.stream(path, "body", checkKind)) {
    for (const element of elements) {
      fillControls(element);
      if (element.name === "sectPr") sections.push(element);
      else findAll(element, "sectPr", sections);
      for (const block of body.blocks([element]).concat(pendingNotes.splice(0))) blocks.push(block);
    }
  }

  for (const id of comments.byId.keys()) blocks.push({ text: document.comment(id, "") });

  const margins = async (kind: "header" | "footer"): Promise<Block[]> => {
    const references = sections.flatMap((section) => children(section, `${kind}Reference`));
    const inUse: Record<string, boolean> = {
      first: sections.some((section) => isOn(child(section, "titlePg"))),
      even: isOn(child(settings, "evenAndOddHeaders")),
    };
    const labels = new Map<string, string>();
    for (const reference of references) {
      const part = source.relations.find(({ id }) => id === prefixedAttribute(reference, "id"))?.target;
      if (!part) continue;
      const text = storyText(await zip.xml(part), await Source.load(zip, part, omissions));
      const isHidden = inUse[attribute(reference, "type") ?? ""] === false;
      if (!/[\p{L}\d]/u.test(text.replaceAll(PAGE_NUMBER, "").replaceAll("text box", ""))) continue;
      if (!isHidden || !labels.has(text)) labels.set(text, isHidden ? `hidden ${kind}` : kind);
    }
    return [...labels].map(([text, label]) => ({ text: markBlock(label, text.replace(/^#+ /gm, "")) }));
  };
  const markdown = joinBlocks([...(await margins("header")), ...blocks, ...(await margins("footer"))]);
  return { markdown, parts: [], omissions };
}

/** Some writers turn on the page's background but give it none. It stands at the very start of the document. */
async function hasBackground(zip: Package, path: string): Promise<boolean> {
  for await (const [first] of zip.stream(path, "document")) return first?.name === "background";
  return false;
}
