// Starts a real PostgreSQL on loopback, in a scratch folder.
import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { listen } from "./loopback.js";

export const PASSWORD = "the-test-password";
const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65_534;

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  // Debian keeps the server's programs off the PATH.
  const bins = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const bin = bins.find((path) => existsSync(join(path, "initdb"))) ?? "";
  const run = (program, ...args) =>
    execFileSync(join(bin, program), ["-D", "data", ...args], {
      ...user,
      cwd: folder,
      stdio: ["ignore", "ignore", "inherit"],
    });
  const free = await listen(() => {});
  const { port } = new URL(free.url);
  free.close();
  writeFileSync(join(folder, "password"), PASSWORD);
  run(
    "initdb",
    "-U",
    "admin",
    "--pwfile=password",
    "-A",
    "scram-sha-256",
    "-E",
    "UTF8",
    "--no-locale",
    "--no-sync",
  );
  run("pg_ctl", "-l", "log", "-o", `-p ${port} -h 127.0.0.1 -k '' -c fsync=off`, "start");
  const url = `postgres://admin:${PASSWORD}@127.0.0.1:${port}/postgres`;
  const admin = new pg.Client(url);
  await admin.connect();
  return {
    url,
    admin,
    async stop() {
      await admin.end();
      run("pg_ctl", "-m", "immediate", "stop");
      rmSync(folder, { recursive: true });
    },
  };
}
