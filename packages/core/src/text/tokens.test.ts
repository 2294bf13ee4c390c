import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { withTool } from "../../test/demo.js";
import { lines } from "../index.ts";
import { estimateTokens } from "./tokens.ts";

const noise = Buffer.concat(
  Array.from({ length: 100 }, (_, seed) => createHash("sha512").update(`${seed}`).digest()),
);
const own = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test.each(
  Object.entries({
    prose:
      "Each reply fits a budget, says what it left out, and explains how to get the remainder. The reader is a model with a small context window, working for a person who must be able to trust it.",
    code: own("../paging/fit.ts"),
    lockfile: own("../../../../pnpm-lock.yaml").slice(0, 30_000),
    json: JSON.stringify(JSON.parse(own("../../package.json"))),
    base64: noise.toString("base64"),
    hex: noise.toString("hex"),
    numbers: noise.join(", "),
    log: Array.from(
      { length: 99 },
      (_, n) => `${n}\t2027-01-02T10:${n}:07Z INFO GET /api/v1/items/${n * 37} 200 ${n}ms`,
    ).join("\n"),
    chinese: "如何配置数据库连接池？首先打开设置文件，然后修改最大连接数并重启服务。",
    japanese: "サーバーの設定を変更してから、もう一度接続を確認してください。",
    korean: "데이터베이스를 설정한 다음 서버를 다시 시작하십시오.",
    vietnamese: "Hướng dẫn cài đặt máy chủ và kiểm thử phần mềm trước khi phát hành.",
    russian: "Перед запуском сервера проверьте настройки подключения к базе данных.",
    german: "Überprüfen Sie die Verbindungseinstellungen, bevor Sie den Datenbankserver neu starten.",
    finnish: "Tarkista yhteysasetukset ennen kuin kaynnistat tietokantapalvelimen uudelleen.",
    welsh: "Gwiriwch y gosodiadau cysylltu cyn i chi ailgychwyn gweinydd y gronfa ddata.",
    polish: "Sprawdź ustawienia połączenia przed ponownym uruchomieniem serwera bazy danych.",
    pointed: "בְּרֵאשִׁית בָּרָא אֱלֹהִים אֵת הַשָּׁמַיִם וְאֵת הָאָרֶץ",
    genes: [...noise].map((byte, at) => "acgt"[byte % 4] + (at % 10 === 9 ? " " : "")).join(""),
    ids: [...noise]
      .map((byte, at) => String.fromCharCode(97 + (byte % 26)) + (at % 8 === 7 ? "\n" : ""))
      .join(""),
    han: String.fromCharCode(
      ...new Uint16Array(noise.buffer, 0, 999).map((unit) => 0x4e00 + (unit % 20_000)),
    ),
    hangul: String.fromCharCode(
      ...new Uint16Array(noise.buffer, 0, 999).map((unit) => 0xac00 + (unit % 11_000)),
    ),
    emoji: "🎉🚀👩‍👩‍👧‍👦🇻🇳🧪".repeat(5),
  }),
)("the estimate for %s is on the safe side, and not wasteful", (name, text) => {
  const ratio = estimateTokens(text) / countTokens(text);
  expect(ratio).toBeGreaterThanOrEqual(1);
  expect(ratio).toBeLessThan(["prose", "code", "json", "log"].includes(name) ? 1.15 : 3);
});

const installed = (path) => own(`../../node_modules/${path}`);

test.each([
  ["prose", () => installed("picomatch/README.md") + installed("diff/README.md")],
  ["numbered prose", () => lines(installed("diff/README.md").repeat(2))],
  ["numbered code", () => lines(installed("zod/src/v4/core/schemas.ts"))],
])("a page of %s fills 85 to 100% of its budget", async (_, run) => {
  const { text, cursor } = await (await withTool({ run })).run();
  expect(cursor).toBeDefined();
  expect(countTokens(text)).toBeGreaterThanOrEqual(8000 * 0.85);
  expect(countTokens(text)).toBeLessThanOrEqual(8000);
});
