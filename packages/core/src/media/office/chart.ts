import { mark, oneLine } from "../markup/marks.ts";
import { checkGridSize, markdownTable } from "../markup/table.ts";
import { numberFormatter, withExact } from "./number-format.ts";
import { attribute, child, children, find, findAll, indexBy, integer, isOn, val, type Xml } from "./xml.ts";

function plainText(element: Xml | undefined): string {
  const paragraphs = findAll(element, "p").map((paragraph) =>
    findAll(paragraph, "t")
      .map(({ text }) => text)
      .join(""),
  );
  return oneLine([...paragraphs, ...findAll(element, "v").map(({ text }) => text)].join(" "));
}

/** The values that a chart keeps of its cells, by index. Categories of several levels are joined. */
function pointsOf(data: Xml | undefined, date1904: boolean): Map<number, string> {
  const isNumeric = data?.name === "numDim" || !!(find(data, "numCache") ?? child(data, "numLit"));
  const show = numberFormatter(
    find(data, "formatCode")?.text ?? attribute(child(data, "lvl"), "formatCode"),
    date1904,
  );
  const points = new Map<number, string>();
  for (const point of findAll(data, "pt")) {
    const index = integer(attribute(point, "idx"), 0);
    const { text } = child(point, "v") ?? point;
    const shown = isNumeric && text && Number.isFinite(Number(text)) ? withExact(show(Number(text))) : text;
    points.set(index, points.has(index) ? `${shown} / ${points.get(index)}` : shown);
  }
  return points;
}

/** Writes a chart's kind, titles and data. It reads the newer kinds, such as waterfall, too. */
export function chartText(space: Xml | undefined): string {
  const plot = child(space, "chart", "plotArea");
  const date1904 = isOn(child(space, "date1904"));
  const dataById = indexBy(children(child(space, "chartData"), "data"), "id");
  const tables = new Map<
    string,
    { categories: Map<number, string>; columns: [string, Map<number, string>][] }
  >();
  const references: string[] = [];
  for (const series of [...findAll(plot, "ser"), ...findAll(plot, "series")]) {
    const data = dataById.get(val(series, "dataId")) ?? series;
    const named = (pattern: RegExp) => data.children.filter(({ name }) => pattern.test(name));
    const categories = pointsOf(named(/^(?:cat|xVal|strDim)$/)[0], date1904);
    // Series share a table only if they have the same categories.
    const key = JSON.stringify([...categories]);
    const table = tables.get(key) ?? { categories, columns: [] };
    tables.set(key, table);
    for (const values of named(/^(?:val|yVal|bubbleSize|numDim)$/)) {
      const points = pointsOf(values, date1904);
      const name = values.name === "bubbleSize" ? "size" : plainText(child(series, "tx"));
      if (points.size) table.columns.push([name, points]);
      else references.push(find(values, "f")?.text ?? "");
    }
  }
  const kinds = (plot?.children ?? []).flatMap(({ name }) => /^(\w+?)(?:3D)?Chart$/.exec(name)?.[1] ?? []);
  const kind = [...new Set(kinds)].join(" and ") || attribute(find(plot, "series"), "layoutId");
  const notes = [
    plainText(child(space, "chart", "title")),
    ...findAll(plot, "title").map((title) => plainText(title).replace(/^(?=.)/, "axis ")),
    ...findAll(plot, "dLbl").map((label) =>
      plainText(child(label, "tx"))
        .replace(/\[[A-Z ]+\]/g, "")
        .trim(),
    ),
    references.some(Boolean) ? `data in ${references.join(", ")}` : "",
  ];
  const grids = [...tables.values()].map(({ categories, columns }) => {
    const indexes = new Set(
      [categories, ...columns.map(([, points]) => points)].flatMap((points) => [...points.keys()]),
    );
    checkGridSize(indexes.size * columns.length);
    const rows = [...indexes]
      .sort((a, b) => a - b)
      .map((at) => [categories.get(at) ?? `${at + 1}`, ...columns.map(([, points]) => points.get(at) ?? "")]);
    return markdownTable([["", ...columns.map(([name]) => name || "value")], ...rows]);
  });
  return [mark(kind ? `${kind} chart` : "chart", notes.filter(Boolean).join("; ")), ...grids]
    .filter(Boolean)
    .join("\n\n");
}

/** Writes SmartArt's text as a list that keeps its order and nesting. */
export function diagramText(model: Xml | undefined): string {
  const points = indexBy(children(child(model, "ptLst"), "pt"), "modelId");
  const order = (connection: Xml) => integer(attribute(connection, "srcOrd"), 0);
  const below = new Map<string | undefined, (string | undefined)[]>();
  for (const connection of children(child(model, "cxnLst"), "cxn").sort((a, b) => order(a) - order(b))) {
    const { type = "parOf", srcId, destId } = connection.attributes;
    if (type === "parOf") below.get(srcId)?.push(destId) ?? below.set(srcId, [destId]);
  }
  const lines: string[] = [];
  const roots = [...points].filter(([, point]) => attribute(point, "type") === "doc").map(([id]) => id);
  const pending = [...roots, ...points.keys()].reverse().map((id) => ({ id, depth: 0 }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const text = plainText(child(points.get(next.id), "t"));
    if (!points.delete(next.id)) continue;
    if (text) lines.push(`${"  ".repeat(Math.min(next.depth, 20))}- ${text}`);
    for (const id of below.get(next.id)?.toReversed() ?? [])
      pending.push({ id, depth: next.depth + (text ? 1 : 0) });
  }
  return [mark("diagram"), ...lines].join("\n");
}
