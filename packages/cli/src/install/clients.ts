import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "@ferrule/core";

export type Scope = "project" | "user";

export interface ClientKind {
  title: string;
  /** The key that holds its servers. */
  key: string;
  /** From the project folder. */
  projectFile?: string;
  userFile(env: Environment): string;
  /** How it passes a variable on by name: as a reference in `env`, in a list of names, or not at all. */
  variables: ((name: string) => string) | "env_vars" | undefined;
  /** What stands for the open project in its arguments. Empty if it starts servers there, or tells them the folder. */
  openProject: Record<Scope, string> | undefined;
  /** What it needs in an entry besides the command. */
  fixed?: Record<string, string>;
  /** It cannot read a file that has a comment, a trailing comma or a byte order mark. */
  strict?: boolean;
  next: string;
}

function applicationFolder({ APPDATA, XDG_CONFIG_HOME }: Environment, name: string): string {
  if (process.platform === "win32") return join(APPDATA || join(homedir(), "AppData/Roaming"), name);
  if (process.platform === "darwin") return join(homedir(), "Library/Application Support", name);
  return join(XDG_CONFIG_HOME || join(homedir(), ".config"), name);
}

const placeholder = (text: string) => `\${${text}}`;
const workspace = placeholder("workspaceFolder");
const editor = {
  variables: (name: string) => placeholder(`env:${name}`),
  openProject: { project: workspace, user: workspace },
  fixed: { type: "stdio" },
};

export const CLIENTS = {
  "claude-code": {
    title: "Claude Code",
    key: "mcpServers",
    projectFile: ".mcp.json",
    userFile: (env) => join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    // Without the empty default, it warns about each variable that is not set.
    variables: (name) => placeholder(`${name}:-`),
    openProject: { project: "", user: "" },
    fixed: { type: "stdio" },
    strict: true,
    next: "Start Claude Code, and approve the server if it asks.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    key: "mcpServers",
    userFile: (env) => join(applicationFolder(env, "Claude"), "claude_desktop_config.json"),
    variables: undefined,
    openProject: undefined,
    strict: true,
    next: 'Restart Claude Desktop. It cannot refer to a variable, so for GitHub use `gh auth login`, and put any other token under the entry\'s "env" yourself.',
  },
  cursor: {
    title: "Cursor",
    key: "mcpServers",
    projectFile: ".cursor/mcp.json",
    userFile: () => join(homedir(), ".cursor/mcp.json"),
    ...editor,
    next: "Restart Cursor, and switch the server on in its MCP settings.",
  },
  vscode: {
    title: "VS Code",
    key: "servers",
    projectFile: ".vscode/mcp.json",
    userFile: (env) => join(applicationFolder(env, "Code"), "User/mcp.json"),
    ...editor,
    // In the user's file it refuses to start a server when it cannot tell which folder that stands for.
    openProject: { project: workspace, user: "" },
    next: 'In VS Code, run "MCP: List Servers" and start it.',
  },
  codex: {
    title: "Codex",
    key: "mcp_servers",
    projectFile: ".codex/config.toml",
    userFile: (env) => join(env.CODEX_HOME || join(homedir(), ".codex"), "config.toml"),
    variables: "env_vars",
    openProject: { project: "", user: "" },
    next: "Start Codex. It reads a project's own file only once you trust that project.",
  },
} satisfies Record<string, ClientKind>;

export type ClientName = keyof typeof CLIENTS;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

/** The file that holds Claude Code's permissions. It reads no servers from there. */
export function claudeSettingsFile(scope: Scope, project: string, env: Environment): string {
  const userFolder = env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
  return join(scope === "project" ? join(project, ".claude") : userFolder, "settings.json");
}
