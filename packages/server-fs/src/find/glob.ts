import { FerruleError, withDeadline } from "@ferrule/core";
import picomatch from "picomatch";

/**
 * The paths that a glob matches. As in `.gitignore`, one without a slash matches a name at any depth, and `!`
 * turns it round. ripgrep's own `--glob` would bring ignored files back.
 */
export function matching(glob: string, paths: readonly string[]): string[] {
  const negated = /^!(?!\()/.test(glob);
  const pattern = glob
    .slice(negated ? 1 : 0)
    .normalize("NFC")
    .replace(/\/$/, "/**");
  const byName = !pattern.includes("/");
  const hasAccents = /[\u0080-\uffff]/.test(pattern);
  return withDeadline("The glob", 1000 + paths.length / 100, () => {
    let expression: RegExp;
    try {
      expression = picomatch.makeRe(pattern.replace(/^\.?\//, ""), { dot: true, debug: true, flags: "s" });
    } catch {
      throw new FerruleError("invalid", "The glob is not usable", "Write one like *.ts or src/**/*.{js,jsx}");
    }
    return paths.filter((path) => {
      const subject = byName ? path.slice(path.lastIndexOf("/") + 1) : path;
      return expression.test(hasAccents ? subject.normalize("NFC") : subject) !== negated;
    });
  });
}
