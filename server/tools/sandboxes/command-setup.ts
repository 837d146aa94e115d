import { access, constants, stat } from "node:fs/promises";
import { normalize } from "node:path";
import { eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { commandSandbox, spaces } from "../../../db/schema/index.ts";
import { statement } from "../../../db/statement.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { requireFreshSignIn } from "../../accounts/fresh-sign-in.ts";
import { record } from "../../audit/record.ts";
import { TroupeError, unconflicted } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { type CommandSetup, commandSetupSchema } from "./command-schema.ts";
import { tierProblem } from "./tier-problem.ts";

const selectSetup = statement((db) => db.select().from(commandSandbox));

export async function loadCommandSetup(db: Queryable): Promise<CommandSetup> {
  const [row] = await selectSetup(db, {});
  return commandSetupSchema.parse(row ?? { tier: "off", programs: [], spaceIds: [], version: 0 });
}

export async function getCommandSetup({ db, actor, config }: Caller, signal: AbortSignal) {
  requireOwner(actor);
  const [B, C] = await Promise.all([
    tierProblem("B", config.dataDir, signal),
    tierProblem("C", config.dataDir, signal),
  ]);
  return { setup: await loadCommandSetup(db), problems: { B, C } };
}

export async function saveCommandSetup(
  { db, actor, config }: Caller,
  input: CommandSetup,
  signal: AbortSignal,
) {
  requireFreshSignIn(actor);
  const programs = input.programs.map((program) => ({ ...program, path: normalize(program.path) }));
  // Nothing may stand in the way of turning it off.
  if (input.tier !== "off") {
    const problem = await tierProblem(input.tier, config.dataDir, signal);
    if (problem) throw new TroupeError("invalid", problem);
    for (const { path } of programs) await requireProgram(path);
  }

  return db.transaction(async (tx) => {
    const before = await describe(tx, await loadCommandSetup(tx));
    const values = { ...input, programs, version: input.version + 1 };
    const saved = await tx
      .insert(commandSandbox)
      .values(values)
      .onConflictDoUpdate({
        target: commandSandbox.only,
        set: values,
        setWhere: eq(commandSandbox.version, input.version),
      })
      .returning({ version: commandSandbox.version });
    const result = unconflicted(saved, "the programs");
    const changes = Object.entries(await describe(tx, values))
      .map(([label, to]) => ({ label, from: before[label] ?? "", to }))
      .filter(({ from, to }) => from !== to);
    await record(tx, actor, {
      action: "tools",
      summary: "changed the programs that personas can run",
      changes,
    });
    return result;
  });
}

export async function requireProgram(path: string) {
  const runs = await access(path, constants.X_OK).then(
    async () => (await stat(path)).isFile(),
    () => false,
  );
  if (!runs)
    throw new TroupeError("invalid", `There is no program at ${path}. Check the path, or install it.`);
}

async function describe(db: Queryable, setup: CommandSetup): Promise<Record<string, string>> {
  const chosen = await db
    .select()
    .from(spaces)
    .where(inArray(spaces.id, setup.spaceIds))
    .orderBy(spaces.name);
  return {
    Tier: setup.tier,
    Programs: setup.programs.map(({ path }) => path).join(", ") || "none",
    Servers: chosen.map(({ name }) => name).join(", ") || "none",
    Limits: `${setup.seconds} seconds, ${setup.memoryMb} MB`,
  };
}
