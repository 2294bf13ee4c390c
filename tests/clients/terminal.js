// A client on a terminal, in a tmux server of its own.
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { TIMEOUT_MS } from "./sandbox.js";

const LOOKS_PER_TRY = 25;

/** Reads a value again and again, and resolves with it once `holds` is true. */
async function poll(read, holds) {
  const deadline = Date.now() + TIMEOUT_MS / 2;
  for (;;) {
    const value = await read();
    if (holds(value)) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${holds}:\n${value}`);
    await pause(100);
  }
}

/** Starts a client in a sandbox. The terminal has the usual 80 columns and 24 rows. */
export async function openTerminal(sandbox, client, args, script) {
  const { model, command, variables, close } = await sandbox.start(client, script, args);
  const tmux = (...words) =>
    sandbox.run(["tmux", "-f", "/dev/null", "-S", join(sandbox.root, "tmux"), ...words], variables);
  await tmux("set", "-g", "remain-on-exit", "on", ";", "new-session", "-d", "-x80", "-y24", ...command);
  const screen = () => tmux("capture-pane", "-p");
  const pane = async (field) => Number(await tmux("display", "-p", `#{pane_${field}}`));
  const press = (key) => tmux("send-keys", key);

  /** A client drops keys while it draws, so each is sent again until it has had its effect. */
  function repeatUntil(act, holds) {
    let looks = 0;
    const look = async () => {
      const shown = await screen();
      if (!holds(shown) && looks++ % LOOKS_PER_TRY === 0) await act(shown);
      return shown;
    };
    return poll(look, holds);
  }

  return {
    screen,
    /** Resolves with the screen, once it matches. */
    shows: (pattern) => poll(screen, (shown) => pattern.test(shown)),
    type: (text) => tmux("send-keys", "-l", text),
    press,
    /** Does `act` until the screen matches, and resolves with it. */
    repeat: (act, pattern) => repeatUntil(act, (shown) => pattern.test(shown)),
    /** Presses Enter until the model's script has ended, and resolves with its requests. */
    submit: () => repeatUntil(() => press("Enter"), model.finished).then(() => model.requests),

    /** Waits for the client's end, since it writes to its home until then. */
    async close() {
      if (!(await pane("dead"))) process.kill(await pane("pid"));
      await poll(() => pane("dead"), Boolean);
      await tmux("kill-server");
      close();
    },
  };
}
