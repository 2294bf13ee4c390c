#!/usr/bin/env node
// Runs the bundle with the code that V8 compiled on an earlier run. Node 20 keeps no such cache itself, and a
// later Node's holds too little. It lies beside the bundle, so whoever can change it can already change the code.
const { readFileSync, renameSync, writeFileSync } = require("node:fs");
const Module = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "main.js");
const cacheFile = join(__dirname, `BUILD_ID-${process.arch}-${process.versions.v8}.v8cache`);

function attempt(action) {
  try {
    return action();
  } catch {
    // No cache yet, or a folder that is not ours to write: the start is only slower.
  }
}

const cachedData = attempt(() => readFileSync(cacheFile));
const script = new Script(Module.wrap(readFileSync(filename, "utf8")), { filename, cachedData });

if (!cachedData || script.cachedDataRejected) {
  // Saved only after a client has been served, since V8 compiles a function only when it first runs.
  const save = () =>
    attempt(() => {
      if (!process.stdin.bytesRead) return;
      process.off("exit", save);
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    });
  process.on("exit", save);
  setTimeout(save, 3000).unref();
}

// Registered as a module, because the chunks that load later require it.
const main = Object.assign(new Module(filename, module), { filename, loaded: true });
require.cache[filename] = main;
script
  .runInThisContext()
  .call(main.exports, main.exports, Module.createRequire(filename), main, filename, __dirname);
