import { styleText } from "node:util";
import { counted, type Finding } from "../../server/doctor/finding.ts";
import { TroupeError } from "../../server/errors.ts";
import { diagnose } from "../doctor/diagnose.ts";
import { forTerminal, type OutputOptions, print } from "../output.ts";

const COLOURS = { ok: "green", warning: "yellow", failed: "red" } as const;

export async function doctor(options: OutputOptions): Promise<void> {
  const checks = await diagnose(process.env, process.cwd());
  const having = (wanted: Finding["status"]) => checks.filter(({ status }) => status === wanted);
  const status = (["failed", "warning"] as const).find((worst) => having(worst).length > 0) ?? "ok";

  const width = Math.max(...checks.map(({ check }) => check.length));
  const lines = checks.map(
    ({ check, status, message }) =>
      `${styleText(COLOURS[status], status.padEnd(7))}  ${check.padEnd(width)}  ${forTerminal(message)}`,
  );
  print(options, { status, checks }, lines.join("\n"));

  const failed = [...new Set(having("failed").map(({ check }) => check))];
  if (failed.length > 0)
    throw new TroupeError("unavailable", `${counted(failed.length, "check")} failed: ${failed.join(", ")}.`);
}
