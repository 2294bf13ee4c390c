// A model on loopback that follows a script, and records what it is sent.
import { listen } from "../support/loopback.js";

/**
 * `script` is a generator function, given the first request. It yields a call `[tool, input]` or a list of calls, and
 * gets the result's text or a list of them. What it returns is the model's last words.
 * `format` is a provider's wire format, from `formats/`.
 */
export async function scriptedModel(format, script) {
  const requests = [];
  const failures = [];
  let steps;
  let waiting;
  let finished = false;

  async function next(body) {
    requests.push(body);
    steps ??= script(body);
    const results = waiting?.calls.map(({ id }) => format.resultOf(body, id));
    const { value, done } = await steps.next(waiting?.many ? results : results?.[0]);
    finished = done;
    waiting = undefined;
    if (done) return { text: value ?? "Done." };
    const many = Array.isArray(value[0]);
    const calls = (many ? value : [value]).map(([name, input], index) => ({
      id: `call_${requests.length}_${index}`,
      name,
      input,
    }));
    waiting = { many, calls };
    return { calls };
  }

  const { url, close } = await listen(async (request) => {
    if (request.method !== "POST" || !format.path.test(new URL(request.url).pathname))
      return new Response(null, { status: 404 });
    const body = await request.json();
    // Clients also ask for titles and summaries, and offer no tools then.
    if (format.toolsOf(body).length === 0) return format.reply({ text: "A test" }, body);
    const step = await next(body).catch((error) => {
      failures.push(error);
      finished = true;
      return { text: "The script failed." };
    });
    return format.reply(step, body);
  });

  return {
    url,
    close,
    /** The body of each request that offered tools, in order. */
    requests,
    /** Whether the script has run to its end. Throws what the script threw. */
    finished() {
      if (failures.length > 0) throw failures[0];
      return finished;
    },
  };
}

/** A reply of server-sent events. */
export function eventStream(events) {
  const lines = events.map(
    (data) => `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`,
  );
  return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
}
