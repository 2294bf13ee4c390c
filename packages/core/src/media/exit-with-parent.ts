/** Ends this child process when its parent ends, even while its main thread is busy. */
export function exitWithParent(): void {
  // An ordinary exit would wait for native code that may never return.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // A busy main thread does not see the disconnect, so another thread watches the parent.
  const watch = `setInterval(() => {
    try { if (process.ppid === ${process.ppid}) return process.kill(process.ppid, 0); } catch {}
    process.kill(process.pid, "SIGKILL");
  }, 500);`;
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  new Worker(watch, { eval: true }).unref();
}
