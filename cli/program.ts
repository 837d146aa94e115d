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
    .addOption(new Option("--dev", "serve the pages from their source").hideHelp())
    .action(async (_options, command: Command) => {
      const { start } = await import("./commands/start.ts");
      await start(command.optsWithGlobals());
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
