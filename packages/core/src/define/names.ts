import { FerruleError } from "../errors/error.ts";

interface Named {
  name: string;
  namespace: string;
  tools: readonly { name: string }[];
  prompts: readonly { name: string }[];
  resources: readonly { uri: string }[];
}

/** Model APIs refuse a longer tool name. Clients add a prefix, so the contract check asks for half of it. */
const MAX_NAME = 64;

export function toolName(server: Named, tool: { name: string }): string {
  return `${server.namespace}_${tool.name}`;
}

/** Throws unless every name is well formed and none is used twice, within a server or across them. */
export function checkNames(servers: readonly Named[]): void {
  const owners = new Map<string, string>();
  for (const server of servers) {
    const claim = (kind: string, name: string, form: RegExp, rule: string) => {
      if (!form.test(name)) throw new FerruleError("invalid", `"${name}" cannot be a ${kind}`, `Use ${rule}`);
      const key = `${kind} ${name.replace(/\{([+?]?)[\w,]+\}/g, "{$1}")}`;
      const owner = owners.get(key);
      if (owner) {
        const what = `The ${kind} "${name}" is defined by ${owner} and again by ${server.name}`;
        throw new FerruleError("conflict", what, "Rename one of them");
      }
      owners.set(key, server.name);
    };
    const word = new RegExp(`^[a-z][a-z0-9_]{0,${MAX_NAME - 1}}$`);
    const wordRule = `at most ${MAX_NAME} lower-case letters, digits and underscores`;
    claim("server name", server.name, /^[a-z][a-z0-9-]{0,39}$/, "lower-case letters, digits and hyphens");
    claim("namespace", server.namespace, /^[a-z][a-z0-9]{0,15}$/, "at most 16 lower-case letters and digits");
    for (const tool of server.tools) claim("tool name", toolName(server, tool), word, wordRule);
    for (const prompt of server.prompts) claim("prompt name", prompt.name, word, wordRule);
    for (const { uri } of server.resources)
      claim("resource URI", uri, /^[a-z][a-z0-9+.-]*:\S+$/, "scheme://path");
  }
}
