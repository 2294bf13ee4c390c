// Generated inputs, the same on every run. They are made once and kept in the scratch folder.
import { appendFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { plant, seeded } from "../../../packages/server-fs/test/files.js";
import { scratch } from "../harness.js";

const WORDS = (
  "account order invoice session cache route worker report search upload billing member policy queue schema " +
  "token webhook export audit catalog payment profile message project storage metric filter layout import stream"
).split(" ");
const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const CLASS = "RetryBudget";
export const CLASS_FILE = "packages/queue/src/policy/retry-budget.ts";

function kept(name, make) {
  const folder = join(scratch, "fs", name);
  if (!existsSync(`${folder}.ready`)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    make(folder);
    writeFileSync(`${folder}.ready`, "");
  }
  return folder;
}

function source(pick, functions) {
  const word = () => WORDS[pick(WORDS.length)];
  return Array.from({ length: functions }, () => {
    const [a, b, c] = [word(), word(), word()];
    return `/** Loads the ${b} of one ${a}, or fails if its ${c} is gone. */
export async function load${capital(a)}${capital(b)}(${a}Id: string, context: Context): Promise<${capital(b)}> {
  const found = await context.${c}.find({ ${a}Id, limit: ${pick(500)} });
  if (!found) {
    throw new NotFoundError(\`No ${b} for \${${a}Id}\`);
  }
  return { ...found, ${c}: context.${c}.name };
}
`;
  }).join("\n");
}

/** A monorepo of `amount` source files of 10 to 350 lines. Twelve of them name `CLASS`, three times each. */
export function repository(amount) {
  const pick = seeded(amount);
  const word = () => WORDS[pick(WORDS.length)];
  const body = () => source(pick, 1 + pick(38));
  const files = {
    "README.md": "# Shop\n\nOrders, invoices and payments.\n",
    [CLASS_FILE]: `${body()}\nexport class ${CLASS} {\n  static none = new ${CLASS}();\n  parent?: ${CLASS};\n}\n`,
  };
  const users = [CLASS_FILE];
  for (let made = 2; made < amount; ) {
    const unit = WORDS[pick(Math.min(WORDS.length, 2 + Math.floor(amount / 100)))];
    const name = `packages/${unit}/${pick(4) ? "src" : "test"}/${WORDS[pick(6)]}/${word()}-${word()}.ts`;
    if (name in files) continue;
    files[name] = body();
    made++;
    if (users.length === 12) continue;
    users.push(name);
    files[name] =
      `import { ${CLASS} } from "@shop/queue";\n\n${files[name]}\nconst budget: ${CLASS} = ${CLASS}.none;\n`;
  }
  // Planted anew, since the jobs change it.
  const folder = join(scratch, "fs", `repository-${amount}`);
  rmSync(folder, { recursive: true, force: true });
  plant(folder, files);
  return { folder, files, users };
}

export const crowd = () =>
  kept("crowd", (folder) => {
    for (let index = 0; index < 1000; index++) {
      const names = Array.from({ length: 100 }, (_, file) => [
        `${WORDS[file % WORDS.length]}-${index}-${file}.ts`,
        "",
      ]);
      plant(join(folder, WORDS[index % WORDS.length], `part-${index}`), Object.fromEntries(names));
    }
  });

export const logLine = (line) =>
  `2026-03-14T09:26:53Z INFO ${WORDS[line % WORDS.length]} request=${line} status=200 path=/api/v1/items took=${line % 97}ms`;

/** Logs by their number of lines. The largest is a little over 500 MB. */
export const LOG_LINES = [5000, 50_000, 500_000, 6_200_000];

export const logs = () =>
  kept("logs", (folder) => {
    for (const total of LOG_LINES) {
      for (let first = 1; first <= total; first += 5000) {
        const block = Array.from({ length: 5000 }, (_, index) => `${logLine(first + index)}\n`);
        appendFileSync(join(folder, `${total}.log`), block.join(""));
      }
    }
  });

/** Just under 64 MB, with CRLF line ends and a character that Latin-1 lacks, which cost the most memory. */
export function largeText() {
  const folder = join(scratch, "fs", "large-text");
  const line = `${logLine(1)} →\r\n`;
  plant(folder, {
    "large.txt": `# Title\r\n${line.repeat((64 * 1024 ** 2 - 1000) / Buffer.byteLength(line))}`,
  });
  return folder;
}

export async function photos() {
  const sharp = createRequire(new URL("../../../packages/server-fs/", import.meta.url))("sharp");
  const folder = join(scratch, "fs", "photos");
  mkdirSync(folder, { recursive: true });
  for (const width of [100, 1000, 3200]) {
    const create = {
      width,
      height: width * 0.75,
      channels: 3,
      background: "grey",
      noise: { type: "gaussian" },
    };
    if (!existsSync(join(folder, `${width}.jpg`)))
      await sharp({ create })
        .jpeg()
        .toFile(join(folder, `${width}.jpg`));
  }
  return folder;
}
