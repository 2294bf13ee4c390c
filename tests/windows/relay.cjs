// Runs on Windows' Node, and starts another Node as a client would: with Windows' own pipes and a given environment.
const { spawn } = require("node:child_process");
const { createReadStream, writeFileSync } = require("node:fs");
const { Writable } = require("node:stream");

// Under Wine, Node can use a stream from Linux only as a file.
for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
  const write = (bytes, _, done) => done(writeFileSync(fd, bytes));
  Object.defineProperty(process, name, { value: new Writable({ write }) });
}

const { args, env } = JSON.parse(process.argv[2]);
const child = spawn(process.execPath, args, { env, windowsHide: true });
const input = createReadStream("", { fd: 0 }).on("error", () => child.stdin.end());
input.pipe(child.stdin.on("error", () => {}));
child.stdout.pipe(process.stdout);
child.stderr.pipe(process.stderr);
// An ordinary exit would wait for the read that is under way.
child.on("close", (code) => (input.destroyed ? process.exit(code ?? 1) : process.kill(process.pid)));
