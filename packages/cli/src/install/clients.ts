import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@ferrule/core";

export type Scope = "project" | "user";

export interface ClientKind {
  title: string;
  /** The key that holds its servers. */
  key: string;
  /** The files that it reads, from the project folder. The first is the one to create. */
  projectFiles?: string[];
  userFiles(env: Environment): string[];
  /** How a server gets a variable: by a reference in `env`, from a list of names, by inheriting all, or not at all. */
  variables: ((name: string) => string) | "env_vars" | "inherited" | undefined;
  /** What stands for the open project in its arguments. Empty if it starts servers there, or tells them the folder. */
  openProject: Record<Scope, string> | undefined;
  /** What it needs in an entry besides the command. */
  fixed?: Record<string, string>;
  /** Its `command` is a list that holds the arguments too. */
  commandIsList?: boolean;
  /** It cannot read a file that has a trailing comma or a byte order mark, nor a comment unless this says so. */
  strict?: { comments: boolean };
  next: string;
}

const configHome = (env: Environment) => env.XDG_CONFIG_HOME || join(homedir(), ".config");

function applicationFolder(env: Environment, name: string): string {
  if (process.platform === "win32") return join(env.APPDATA || join(homedir(), "AppData/Roaming"), name);
  if (process.platform === "darwin") return join(homedir(), "Library/Application Support", name);
  return join(configHome(env), name);
}

const placeholder = (text: string) => `\${${text}}`;
const workspace = placeholder("workspaceFolder");
const editor = {
  variables: (name: string) => placeholder(`env:${name}`),
  openProject: { project: workspace, user: workspace },
  fixed: { type: "stdio" },
};
const openCodeFiles = ["opencode.json", "opencode.jsonc"];

export const CLIENTS = {
  "claude-code": {
    title: "Claude Code",
    key: "mcpServers",
    projectFiles: [".mcp.json"],
    userFiles: (env) => [join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json")],
    // Without the empty default, it warns about each variable that is not set.
    variables: (name) => placeholder(`${name}:-`),
    openProject: { project: "", user: "" },
    fixed: { type: "stdio" },
    strict: { comments: false },
    next: "Start Claude Code, and approve the server if it asks.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    key: "mcpServers",
    userFiles: (env) => [join(applicationFolder(env, "Claude"), "claude_desktop_config.json")],
    variables: undefined,
    openProject: undefined,
    strict: { comments: false },
    next: 'Restart Claude Desktop. It cannot refer to a variable, so for GitHub use `gh auth login`, and put any other token under the entry\'s "env" yourself.',
  },
  cursor: {
    title: "Cursor",
    key: "mcpServers",
    projectFiles: [".cursor/mcp.json"],
    userFiles: () => [join(homedir(), ".cursor/mcp.json")],
    ...editor,
    next: "Restart Cursor, and switch the server on in its MCP settings.",
  },
  vscode: {
    title: "VS Code",
    key: "servers",
    projectFiles: [".vscode/mcp.json"],
    userFiles: (env) => [join(applicationFolder(env, "Code"), "User/mcp.json")],
    ...editor,
    // In the user's file it refuses to start a server when it cannot tell which folder that stands for.
    openProject: { project: workspace, user: "" },
    next: 'In VS Code, run "MCP: List Servers" and start it.',
  },
  codex: {
    title: "Codex",
    key: "mcp_servers",
    projectFiles: [".codex/config.toml"],
    userFiles: (env) => [join(env.CODEX_HOME || join(homedir(), ".codex"), "config.toml")],
    variables: "env_vars",
    openProject: { project: "", user: "" },
    next: "Start Codex. It reads a project's own file only once you trust that project.",
  },
  gemini: {
    title: "Gemini CLI",
    key: "mcpServers",
    projectFiles: [".gemini/settings.json"],
    userFiles: (env) => [join(env.GEMINI_CLI_HOME || homedir(), ".gemini/settings.json")],
    // It keeps from a server each token that the entry does not name.
    variables: (name) => placeholder(`${name}:-`),
    openProject: { project: "", user: "" },
    strict: { comments: true },
    next: "Start Gemini CLI. It starts servers only in a folder that you trust.",
  },
  opencode: {
    title: "OpenCode",
    key: "mcp",
    projectFiles: [...openCodeFiles, ...openCodeFiles.map((name) => `.opencode/${name}`)],
    // The same folder on every platform.
    userFiles: (env) =>
      [...openCodeFiles, "config.json"].map((name) => join(configHome(env), "opencode", name)),
    variables: "inherited",
    openProject: { project: "", user: "" },
    fixed: { type: "local" },
    commandIsList: true,
    next: "Start OpenCode.",
  },
} satisfies Record<string, ClientKind>;

export type ClientName = keyof typeof CLIENTS;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

/** The files in which a client looks for servers, whether they exist or not. */
export function filesOf(client: ClientKind, scope: Scope, project: string): string[] {
  if (scope === "user") return client.userFiles(process.env);
  return (client.projectFiles ?? []).map((file) => join(project, file));
}

/** The files with Claude Code's permissions and plugins, the nearest scope first. It reads no servers from them. */
export function claudeSettingsFiles(project: string): Record<Scope | "local", string> {
  return {
    local: join(project, ".claude/settings.local.json"),
    project: join(project, ".claude/settings.json"),
    user: join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json"),
  };
}
