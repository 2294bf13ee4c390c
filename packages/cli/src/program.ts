import { FerruleError } from "@ferrule/core";
import { Argument, Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { Target } from "./client/connect.ts";
import { USAGE_ERROR } from "./exit.ts";
import { CLIENT_NAMES } from "./install/clients.ts";

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", () => process.exit());

export const program = new Command("ferrule")
  .description("MCP servers for files, documents, data, GitHub and Slack, and a client for any MCP server.")
  .version(manifest.version)
  .showHelpAfterError("Run with --help for the options.")
  .helpCommand(false)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR))
  .addHelpText("after", "\nEach command has its own --help. Exit codes: 0 done, 1 failed, 2 wrong usage.");

// bin.ts runs these itself, with flags that come from each server's settings.
program.commandsGroup("Run servers:");
program.command("serve [ferrule.json]").description("Several servers in one process");
program.command("fs [dir...]").description("The filesystem server");
program.command("docs [source...]").description("The documents server");
program.command("db [dir or file...]").description("The data server");
program.command("github").description("The GitHub server");
program.command("slack").description("The Slack server");

program.commandsGroup("Set up:");
program
  .command("install")
  .description("Add Ferrule to a client, showing the change first")
  .addArgument(new Argument("[client]").choices(CLIENT_NAMES).default("claude-code"))
  .addOption(new Option("--scope <scope>", "this project (the default), or all").choices(["project", "user"]))
  .option("--separate", "one entry for each server, instead of one for all")
  .option(
    "--config <file>",
    "run this ferrule.json, with all that it grants; a file of only contributors' servers is added to the rest",
  )
  .option(
    "--write <owner/repo>",
    "write to this GitHub repository without asking (can be repeated)",
    (repository, earlier: string[] = []) => [...earlier, repository],
  )
  .option("--allow-public", "let --write cover public repositories")
  .option("--no-permissions", "leave Claude Code's permission rules alone")
  .option("--remove", "take Ferrule out again")
  .option("--dry-run", "show the change and write nothing")
  .option("-y, --yes", "ask nothing; grants neither --write nor --allow-public")
  .action(async (client, options) => (await import("./install/install.ts")).install(client, options));

program
  .command("doctor")
  .description("Check each server and each client's set-up, and name the fixes")
  .argument("[serve arguments...]", "a ferrule.json and flags, as `ferrule serve` takes them")
  .option("--json", "print the findings as JSON")
  .allowUnknownOption()
  .action(async (args, { json }) => (await import("./doctor/doctor.ts")).doctor(args, json));

program
  .command("demo")
  .description("Search and read a folder through the filesystem and docs servers")
  .argument("[folder]", "code or documents", ".")
  .action(async (folder) => (await import("./client/demo.ts")).demo(folder));

program.commandsGroup("Use any MCP server (by default, what `serve` would run here):");
clientCommand("tools", "[name]", "List the tools, or explain one", "tools fs_read");
clientCommand("call", "<tool> [name=value...]", "Call a tool", "call fs_search pattern=TODO glob='*.ts'");
clientCommand("read", "[uri]", "Read a resource by its URI, path or name, or list them", "read README.md");
clientCommand(
  "prompt",
  "[name] [name=value...]",
  "Fill in a prompt, or list them",
  "prompt ask question=Why",
);
clientCommand(
  "expand",
  "<text...>",
  "Put each @mention's document before the text",
  'expand "Sum up @a.pdf"',
);

program.commandsGroup("Contribute:");
program
  .command("new")
  .description("Write a new server package, with its tests")
  .argument("<name>", "the service, such as linear or my-crm")
  .option(
    "--dir <folder>",
    "write a package of its own here (default: the workspace's packages, or ./<name>)",
  )
  .action(async (name, { dir }) => (await import("./new/scaffold.ts")).scaffold(name, dir));

function clientCommand(
  name: keyof typeof import("./client/commands.ts"),
  usage: string,
  description: string,
  example: string,
): void {
  program
    .command(`${name} ${usage}`)
    .usage(`[options] ${usage} [-- <command of a stdio server>]`)
    .description(description)
    .addOption(
      new Option("--url <url>", "a server on HTTP; FERRULE_CLIENT_TOKEN is sent as its bearer token"),
    )
    .option("--config <file>", "the servers of this ferrule.json")
    .option("--json", "print the result as JSON")
    .allowExcessArguments(process.argv.includes("--"))
    .addHelpText("after", `\nExample:\n  ferrule ${example}`)
    .action(async function () {
      const { url, config, json = false } = this.opts();
      const dashes = process.argv.indexOf("--");
      const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
      const words = this.args.slice(0, this.args.length - command.length);
      if (usage.startsWith("<") && words.length === 0) this.error(`error: missing ${usage} before --`);
      const target = targetOf(url, config, command);
      const { withClient } = await import("./client/connect.ts");
      const commands = await import("./client/commands.ts");
      await withClient(target, (client) => commands[name](client, words, json));
    });
}

function targetOf(url: string | undefined, config: string | undefined, command: string[]): Target {
  if ([url, config, command[0]].filter((given) => given !== undefined).length > 1)
    throw new FerruleError(
      "invalid",
      "More than one server is named",
      "Give --url, --config or a command after --",
    );
  if (url !== undefined) return { url };
  return command.length > 0 ? { command } : { serve: config === undefined ? [] : ["--", config] };
}
