import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { AuditRecord } from "../../call/audit.ts";

/** Prometheus metrics. No label names a caller or a target. */
export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const calls = new Counter({
    name: "ferrule_calls_total",
    help: "Calls, by outcome",
    labelNames: ["tool", "outcome"],
    registers,
  });
  const seconds = new Histogram({
    name: "ferrule_call_seconds",
    help: "How long calls take",
    labelNames: ["tool"],
    registers,
  });
  const refused = new Counter({
    name: "ferrule_refused_total",
    help: "Requests refused before any call",
    labelNames: ["status"],
    registers,
  });
  const inFlight = new Gauge({
    name: "ferrule_open",
    help: "Calls and subscriptions that are open",
    labelNames: ["kind"],
    registers,
  });
  return {
    observe({ tool, outcome, ms }: AuditRecord): void {
      calls.inc({ tool, outcome });
      seconds.observe({ tool }, ms / 1000);
    },
    refused: (status: number) => refused.inc({ status }),
    async page(open: Record<string, number>): Promise<Response> {
      for (const [kind, count] of Object.entries(open)) inFlight.set({ kind }, count);
      return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
    },
  };
}
