// Finds the symbols that a README's examples take from its own package, as references after the package's name.
const matches = (text, pattern) => [...text.matchAll(new RegExp(pattern, "gm"))];
const codeIn = (markdown) => matches(markdown, "^ *```.*\\n([^]*?)^ *```").map(([, code]) => code);
const withoutComments = (code) => code.replace(/(?<!:)\/\/.*|\/\*[\s\S]*?\*\//g, "");
const namesIn = (list) => list.split(",").flatMap((item) => /^\s*(?:type )?([\w$]+)/.exec(item)?.[1] ?? []);

function npm({ name, readme }) {
  const code = withoutComments(codeIn(readme).join("\n"));
  const from = `["']${name}(/[\\w/.-]+)?["']`;
  const bindings = [
    ...matches(code, `import (?:type )?(?:\\* as )?([\\w$]+)?,? ?(?:\\{([^}]*)\\})? from ${from}`),
    ...matches(code, `(?:const|var|let) (?:([\\w$]+)|\\{([^}]*)\\}) = require\\(${from}\\)(?![.(])`),
  ];
  return bindings.flatMap(([, bound, list = "", path = ""], index) => {
    // A README may bind one name in several ways, and its examples go by the first.
    const whole = bindings.findIndex(([, other]) => other === bound) === index && bound;
    const members = (owner) =>
      matches(code, `(?<![\\w$./'"-])${owner.replaceAll("$", "\\$")}\\.([\\w$]+)\\(`).map(
        ([, member]) => member,
      );
    const named = namesIn(list).filter((one) => one !== "default");
    const ofClasses = named
      .filter((one) => /^[A-Z]/.test(one))
      .flatMap((one) => members(one).map((member) => `${one}.${member}`));
    const ofWhole = whole ? members(whole).map((member) => `${whole}.${member}`) : [];
    return [...named, ...ofClasses, ...ofWhole].map((symbol) => `${path}#${symbol}`);
  });
}

function pypi({ module, readme }) {
  const imported = matches(readme, `from (${module}s?)((?:\\.\\w+)*) import ([\\w, ]+)$`).flatMap(
    ([, , path, list]) => namesIn(list).map((name) => `${path.replaceAll(".", "/")}#${name}`),
  );
  const dotted = matches(readme, `(?<![\\w./-])${module}((?:\\.\\w+)+)\\(`).map(
    ([, path]) => `#${module}${path}`,
  );
  return [...imported, ...dotted];
}

function go({ name, readme }) {
  const code = withoutComments(codeIn(readme).join("\n"));
  const paths = ["", ...matches(code, `"${name}(?:/v\\d+)?((?:/\\w+)+)"`).map(([, path]) => path)];
  return paths
    .filter((path) => !/^\/v\d+$|\/_examples\//.test(path))
    .flatMap((path) => {
      const short =
        matches(code, `import (\\w+) "${name}${path}"`)[0]?.[1] ?? (name + path).split("/").at(-1);
      return matches(code, `(?<![\\w./])${short}\\.([A-Z]\\w*)`).map(([, symbol]) => `${path}#${symbol}`);
    });
}

function crate({ name, readme }) {
  const code = withoutComments(codeIn(readme).join("\n"));
  const used = matches(code, `\\b${name}((?:::\\w+)*)(?:::\\{([^}]*)\\}|(::\\*))?`).flatMap(
    ([, path, list, glob]) => {
      if (glob) return [];
      return list
        ? list
            .split(",")
            .flatMap((item) => (item.trim() && item.trim() !== "self" ? `${path}::${item.trim()}` : []))
        : path || [];
    },
  );
  const paths = used.map((path) => path.slice(2));
  const methods = paths.flatMap((path) => {
    const last = path.split("::").at(-1);
    return /^[A-Z]/.test(last)
      ? matches(code, `(?<![\\w:])${last}::(\\w+)`).map(([, member]) => `${path}::${member}`)
      : [];
  });
  return [...paths, ...methods].map((path) => `#${path}`);
}

export const SYMBOLS_IN = { npm, pypi, go, crate };
