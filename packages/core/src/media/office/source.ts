import type { Omission } from "../converted.ts";
import { convertMarkup } from "../markup/index.ts";
import { mark } from "../markup/marks.ts";
import { chartText, diagramText } from "./chart.ts";
import type { Package, Relation } from "./package.ts";

/** What a part's elements refer to by relation id, read beforehand so that walking the elements needs no waiting. */
export class Source {
  readonly relations: Relation[];
  readonly #omissions: Omission[];
  readonly #links = new Map<string | undefined, string>();
  readonly #contents = new Map<string | undefined, string>();

  private constructor(relations: Relation[], omissions: Omission[]) {
    this.relations = relations;
    this.#omissions = omissions;
  }

  static async load(zip: Package, path: string, omissions: Omission[]): Promise<Source> {
    const source = new Source(await zip.relations(path), omissions);
    for (const { id, type, target, external } of source.relations) {
      if (external) source.#links.set(id, target);
      else if (!zip.has(target)) continue;
      else if (type === "chart" || type === "chartEx")
        source.#contents.set(id, chartText(await zip.xml(target)));
      else if (type === "diagramData") source.#contents.set(id, diagramText(await zip.xml(target)));
      else if (type === "aFChunk" && /\.x?html?$/i.test(target)) {
        const html = await convertMarkup(await zip.bytes(target), zip.name, "html");
        source.#contents.set(id, html.markdown);
        omissions.push(...html.omissions);
      }
    }
    return source;
  }

  link(id: string | undefined): string | undefined {
    return this.#links.get(id);
  }

  /** The text of a chart, a diagram or an included page. */
  content(id: string | undefined, kind: string): string {
    return this.#contents.get(id) ?? this.unread(kind);
  }

  /** Marks the place of something that is not read, and records the omission. */
  unread(kind: string, detail?: string): string {
    const what = `the content of each ${mark(kind)}`;
    if (!this.#omissions.some((omission) => omission.what === what))
      this.#omissions.push({ what, why: "which Ferrule cannot read", how: "Save the file as PDF to see it" });
    return mark(kind, detail);
  }
}
