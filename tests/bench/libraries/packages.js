// Installs real packages where each language's tools would put them. Python, Go and Rust come from Debian.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { scratch } from "../harness.js";

const NPM = {
  ajv: "8.17.1",
  "p-limit": "6.2.0",
  "fast-glob": "3.3.3",
  "markdown-it": "14.1.0",
  "@types/markdown-it": "14.1.2",
  "@types/express": "5.0.6",
  "@types/js-yaml": "4.0.9",
  "@types/lodash": "4.17.28",
  "@types/node": "20.19.43",
  "@types/semver": "7.8.0",
  "@types/ws": "8.18.2",
  "@types/yargs": "17.0.35",
  axios: "1.23.0",
  chalk: "5.6.2",
  cheerio: "1.2.0",
  chokidar: "6.0.1",
  commander: "14.0.3",
  "date-fns": "4.4.0",
  dayjs: "1.11.23",
  dotenv: "18.0.10",
  "drizzle-orm": "0.45.4",
  execa: "9.6.1",
  express: "5.3.0",
  fastify: "5.12.10",
  glob: "15.0.21",
  got: "14.6.6",
  hono: "4.13.28",
  immer: "11.2.26",
  ioredis: "6.2.0",
  "js-yaml": "5.6.2",
  ky: "1.14.3",
  lodash: "4.18.1",
  "lru-cache": "11.6.9",
  marked: "18.4.5",
  minimatch: "11.0.33",
  nanoid: "5.1.16",
  ora: "9.4.1",
  "p-queue": "9.3.5",
  pino: "10.4.0",
  rxjs: "7.8.2",
  semver: "7.8.6",
  undici: "7.30.5",
  uuid: "14.0.3",
  winston: "3.19.0",
  ws: "8.23.4",
  yaml: "2.9.1",
  yargs: "18.2.1",
  zod: "4.6.7",
};
/** By Debian's name for each. */
const PYTHON = {
  httpx: "httpx",
  requests: "requests",
  click: "click",
  flask: "flask",
  rich: "rich",
  jinja2: "jinja2",
  attr: "attrs",
  pydantic: "pydantic",
  tqdm: "tqdm",
  loguru: "loguru",
  tenacity: "tenacity",
  werkzeug: "werkzeug",
  markupsafe: "markupsafe",
};
const GO = {
  "github-spf13-viper": "github.com/spf13/viper",
  "github-spf13-pflag": "github.com/spf13/pflag",
  "github-gin-gonic-gin": "github.com/gin-gonic/gin",
  "github-sirupsen-logrus": "github.com/sirupsen/logrus",
  "github-gorilla-mux": "github.com/gorilla/mux",
  "github-gorilla-sessions": "github.com/gorilla/sessions",
  "github-stretchr-testify": "github.com/stretchr/testify",
  "github-rs-zerolog": "github.com/rs/zerolog",
  "github-go-chi-chi": "github.com/go-chi/chi",
  "github-fatih-color": "github.com/fatih/color",
  "github-spf13-cobra": "github.com/spf13/cobra",
  "github-gorilla-websocket": "github.com/gorilla/websocket",
  "github-pkg-errors": "github.com/pkg/errors",
  "github-robfig-cron": "github.com/robfig/cron",
  "go.uber-zap": "go.uber.org/zap",
};
const RUST = [
  "serde",
  "serde-json",
  "regex",
  "anyhow",
  "tokio",
  "rand",
  "chrono",
  "log",
  "uuid",
  "reqwest",
  "bytes",
  "semver",
  "walkdir",
  "tempfile",
];
/** Crates whose names those above pass on. */
const RUST_HELPERS = ["rand-core", "serde-derive", "tokio-macros"];

const home = join(scratch, "libraries");
const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });

function readmeIn(...folders) {
  const [path] = folders.filter(existsSync).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^readme\.(?:md|rst|markdown)/i.test(name))
      .map((name) => join(folder, name)),
  );
  return path ? String(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path)) : "";
}

export function unpack(name) {
  const folder = join(home, "debs", name);
  if (!existsSync(join(folder, "usr"))) {
    mkdirSync(folder, { recursive: true });
    run("apt-get", ["download", name], folder);
    run("dpkg", ["-x", readdirSync(folder)[0], "."], folder);
  }
  return join(folder, "usr");
}

function copy(from, to) {
  if (!existsSync(to)) cpSync(from, to, { recursive: true });
}

function npm() {
  const project = join(home, "npm");
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ dependencies: NPM }));
  if (Object.keys(NPM).some((name) => !existsSync(join(project, "node_modules", name))))
    run("npm", ["install", "--ignore-scripts", "--no-audit"], project);
  const names = Object.keys(NPM).filter((name) => !name.startsWith("@types/"));
  return {
    project,
    packages: names.map((name) => ({ name, readme: readmeIn(join(project, "node_modules", name)) })),
  };
}

function pypi() {
  const project = join(home, "pypi");
  const site = join(project, ".venv/lib/python3/site-packages");
  const packages = Object.entries(PYTHON).map(([module, name]) => {
    const usr = unpack(`python3-${module}`);
    const from = join(usr, "lib/python3/dist-packages");
    for (const entry of readdirSync(from)) copy(join(from, entry), join(site, entry));
    const info = readdirSync(from).find((entry) => entry.endsWith("-info"));
    const metadata = ["METADATA", "PKG-INFO"].map((file) => join(from, info, file)).find(existsSync);
    return { name, module, readme: readFileSync(metadata, "utf8") };
  });
  return { project, packages };
}

function go() {
  const project = join(home, "go");
  const packages = Object.entries(GO).map(([short, name]) => {
    const usr = unpack(`golang-${short}-dev`);
    const source = join(usr, "share/gocode/src", name);
    copy(source, join(home, "gomodcache", `${name}@v1.0.0`));
    // Debian leaves out most READMEs of Go modules. Their examples and package comments stand in.
    const examples = readdirSync(source, { recursive: true })
      .filter((file) => /^(?:doc|(?:[^/]*_)?example[^/]*)\.go$|^_examples\/.*\.go$/.test(file))
      .map((file) => readFileSync(join(source, file), "utf8").replace(/^\/\/|\/\*|\*\//gm, ""));
    const readme = readmeIn(source, join(usr, "share/doc", `golang-${short}-dev`));
    return { name, readme: readme || `\`\`\`\n${examples.join("\n")}\n\`\`\`` };
  });
  mkdirSync(project, { recursive: true });
  writeFileSync(
    join(project, "go.mod"),
    `module app\n\n${packages.map(({ name }) => `require ${name} v1.0.0\n`).join("")}`,
  );
  return { project, packages, env: { GOMODCACHE: join(home, "gomodcache") } };
}

function crate() {
  const project = join(home, "crate");
  const all = [...RUST, ...RUST_HELPERS].map((short) => {
    const registry = join(unpack(`librust-${short}-dev`), "share/cargo/registry");
    const [folder] = readdirSync(registry);
    copy(join(registry, folder), join(home, "cargo/registry/src/index", folder));
    const [, name, version] = /^(.+?)-(\d.*)$/.exec(folder);
    const manifest = readFileSync(join(registry, folder, "Cargo.toml"), "utf8");
    const dependencies = manifest.match(/(?<=^\[dependencies\.)[\w-]+/gm) ?? [];
    return { name, version, dependencies, readme: readmeIn(join(registry, folder)) };
  });
  const lock = all.map(
    ({ name, version, dependencies }) =>
      `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "registry+index"\ndependencies = ${JSON.stringify(dependencies)}\n`,
  );
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "Cargo.lock"), lock.join("\n"));
  return { project, packages: all.slice(0, RUST.length), env: { CARGO_HOME: join(home, "cargo") } };
}

export const INSTALLERS = { npm, pypi, go, crate };
