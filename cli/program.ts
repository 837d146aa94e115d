import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { ROOT } from "./launcher/project.js";
import { describeFailure, oneLine } from "./output.ts";

const JSON_HELP = "print only JSON on standard output";

/** Runs the `troupe` command and returns its exit status. Commands load on use, to keep `--help` quick. */
export async function runProgram(argv: string[]): Promise<number> {
  const { version, description } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const program = new Command("troupe")
    .description(description)
    .version(version)
    .option("--json", JSON_HELP)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(`${oneLine(text)}\n`) })
    .addHelpText(
      "afterAll",
      "\nSettings come from the environment and from .env: see docs/configuration.md.",
    );

  program
    .command("start")
    .description("serve the dashboard and run the bots")
    .option(
      "--role <roles>",
      "be only web, gateway or worker, or several of them, on a shared Postgres (default: all)",
      (role, roles: string[] = []) => [...roles, role],
    )
    .addOption(new Option("--dev", "serve the pages from their source").hideHelp())
    .action(async (_options, command: Command) => {
      const { start } = await import("./commands/start.ts");
      await start(command.optsWithGlobals());
    });

  program
    .command("doctor")
    .description("check the configuration, database, models and bots, and change nothing")
    .action(async (_options, command: Command) => {
      const { doctor } = await import("./commands/doctor.ts");
      await doctor(command.optsWithGlobals());
    });

  program
    .command("reset-password")
    .description("give an account a new password, and print it")
    .argument("[username]", "the account (default: the owner)")
    .option("--password-stdin", "read the new password from standard input instead")
    .action(async (username: string | undefined, _options, command: Command) => {
      const { resetPassword } = await import("./commands/reset-password.ts");
      await resetPassword(username, command.optsWithGlobals());
    });

  program
    .command("inspect")
    .description("say what a card, preset, lorebook, chat log, memory backup or exported server holds")
    .argument("<file>", "the file, of any kind that Troupe imports")
    .action(async (file: string, _options, command: Command) => {
      const { inspect } = await import("./commands/inspect.ts");
      await inspect(file, command.optsWithGlobals());
    });

  program
    .command("prompt")
    .description("print the prompt that these files would give, with no database and no model")
    .option("--card <file>", "the character (default: the starter persona)")
    .option("--preset <file>", "a chat-completion preset")
    .option("--lore <file>", "a lorebook; repeat it for several", (file, files: string[] = []) => [
      ...files,
      file,
    ])
    .option("--chat <file>", "a chat log, as the history")
    .option("--message <text>", "the message to answer")
    .option("--user <name>", "who says it")
    .option("--seed <number>", "makes every random choice repeatable")
    .option("--exact-lore", "place lore where SillyTavern would, and not in the tail slot")
    .action(async (_options, command: Command) => {
      const { prompt } = await import("./commands/prompt.ts");
      await prompt(command.optsWithGlobals());
    });

  program
    .command("import")
    .description("import cards, presets, lorebooks, chat logs, memory backups and exported servers")
    .argument("<files...>", "the files")
    .option("--server <name>", "the server that gets them, by name or id (default: Home)")
    .option("--use", "also make each card the server's persona, activate each preset and attach each book")
    .option("--audience <who>", "where a backup's memories may be used: server, private or a channel's name")
    .option("--replace", "where an exported server differs from this one, let the file win")
    .option("--dry-run", "say what would happen, and store nothing")
    .action(async (files: string[], _options, command: Command) => {
      const { importFiles } = await import("./commands/import.ts");
      await importFiles(files, command.optsWithGlobals());
    });

  program
    .command("export")
    .description("write a server's whole configuration to one file, without secrets, memories or messages")
    .argument("<file>", "the file to write, such as tavern.troupe.zip")
    .option("--server <name>", "by name or id (default: Home)")
    .addOption(
      new Option("--files <which>", "all, only the pictures that chats show, or none")
        .choices(["all", "used", "none"])
        .default("all"),
    )
    .option("--force", "overwrite the file if it exists")
    .action(async (file: string, _options, command: Command) => {
      const { exportServer } = await import("./commands/export.ts");
      await exportServer(file, command.optsWithGlobals());
    });

  program
    .command("backup")
    .description("write the whole database to one file, without the encryption key")
    .argument("[file]", "the file or folder to write to (default: backups/ in the data folder)")
    .option("--force", "overwrite the file if it exists")
    .action(async (file: string | undefined, _options, command: Command) => {
      const { backup } = await import("./commands/backup.ts");
      await backup(file, command.optsWithGlobals());
    });

  program
    .command("restore")
    .description("fill the database from a backup, while Troupe is stopped")
    .argument("<file>", "a backup, or a copy of the embedded database's folder")
    .option("--replace", "replace the database that is there, which is kept among the backups")
    .option("--resume", "Troupe has not run since the backup: send what was unfinished or has fallen due")
    .addOption(
      new Option(
        "--no-migrate",
        "leave it as the version that made it needs it, to go back to that",
      ).conflicts("resume"),
    )
    .option("--secret-file <file>", "holds the encryption key that the backup was made with")
    .option("--forget-secrets", "if that key is lost, restore all but the stored keys and tokens")
    .action(async (file: string, _options, command: Command) => {
      const { restore } = await import("./commands/restore.ts");
      await restore(file, command.optsWithGlobals());
    });

  program
    .command("rotate-secret")
    .description("change the encryption key, while Troupe is stopped")
    .option("--secret-stdin", "read the new key from standard input, in place of generating one")
    .option("--forget-secrets", "remove the stored keys and tokens, which needs no old key")
    .action(async (_options, command: Command) => {
      const { rotateSecret } = await import("./commands/rotate-secret.ts");
      await rotateSecret(command.optsWithGlobals());
    });

  const memory = program.command("memory").description("fill and search a server's memory");
  memory
    .command("import")
    .description("read messages into a server's journal, and wait until they can be searched")
    .argument("<file>", "one {id, author, text, at} object a line")
    .requiredOption("--server <name>", "by name or id; a local one is made if there is none")
    .action(async (file: string, _options, command: Command) => {
      const { importMemories } = await import("./commands/memory-import.ts");
      await importMemories(file, command.optsWithGlobals());
    });
  memory
    .command("search")
    .description("search a server's memory for each line of standard input")
    .requiredOption("--server <name>", "by name or id")
    .option("--limit <count>", "the most matches for a query", "10")
    .action(async (_options, command: Command) => {
      const { searchMemory } = await import("./commands/memory-search.ts");
      await searchMemory(command.optsWithGlobals());
    });

  try {
    await program.parseAsync(argv);
    return 0;
  } catch (error) {
    if (process.env.TROUPE_LOG_LEVEL === "debug") {
      const { createLog } = await import("./log.ts");
      createLog().error({ err: error }, "The command failed");
    }
    console.error(describeFailure(error));
    return 1;
  }
}
