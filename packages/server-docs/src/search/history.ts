// Changelogs, announcements and licences use every word of a project, and seldom answer how to do something.
const KINDS: [name: RegExp, question: RegExp][] = [
  [
    /^(?:change[-_]?logs?|changes|history|news|releases?|rel(?:ease)?[-_]?notes|whats?[-_]?new|announce(?:ments?)?|(?:doc|document|release|version)[-_]?history)$/i,
    /\b(?:change\s?log|change[ds]|history|news|new in|what(?:.s| is) new|releas|announc|version|deprecat|remov(?:ed|al)|added|introduced|fixed|since|breaking|upgrad|when (?:was|were|did)|v?\d+\.\d)/i,
  ],
  [
    /^(?:(?:un)?licen[cs]es?(?:[-_].*)?|copying|copyright|notices?|third[-_]?party.*)$/i,
    /\b(?:licen[cs]|copyright|copying|legal|warrant|liab|patent|trademark|commercial|redistribut|attribut|notice|third.party)/i,
  ],
];
const WEIGHT = 0.5;

/** Makes a function that gives a lower weight to history and licences, unless the question is about those. */
export function historyWeight(question: string): (path: string) => number {
  const unasked = KINDS.filter(([, asks]) => !asks.test(question)).map(([name]) => name);
  return (path) => {
    const names = path.split("/").map((name) => name.replace(/\..*/, ""));
    return unasked.some((pattern) => names.some((name) => pattern.test(name))) ? WEIGHT : 1;
  };
}
