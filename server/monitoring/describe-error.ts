import { DrizzleQueryError } from "drizzle-orm";
import { TroupeError } from "../errors.ts";

const MAX_CAUSES = 5;

/** From the first opening quote to the last quote of any kind, since what is quoted may hold quotes itself. */
const QUOTED = /(?<=^|[\s:=,([{])["'`“](?:.*["'`”]|.*)/s;

/** The classes of Postgres's errors that quote only the names of tables, columns, constraints and users. */
const NAMES_ONLY = /^(08|23|25|28|3D|3F|40|42(501|703|P01)|5[3578])/;

const MISSING_PROPERTY = /^Cannot (read|set) properties of \w+ \(\w+ '\w+'\)$/;

/** All that a log may know of an error. Its other properties may hold a request, with its key and its words. */
export class ErrorSummary {
  readonly causes: string[] = [];
  readonly frames: string[];

  constructor(error: unknown) {
    for (let link = error; this.causes.length < MAX_CAUSES; link = Object(link).cause) {
      this.causes.push(
        messageOf(link)
          .trim()
          .replace(/\s*\n\s*/g, " "),
      );
      if (!(Object(link).cause instanceof Error)) break;
    }
    this.frames = error instanceof Error ? framesOf(error) : [];
  }
}

/** A library that cannot read a value quotes it, and the value may be what somebody said. */
export const withoutQuoted = (text: string) => text.replace(/\nparams: .*/s, "").replace(QUOTED, "…");

/** Troupe's own messages pass on what a provider or a platform said, which may repeat what it was sent. */
export const withoutHearsay = (text: string) =>
  text
    .replace(/ It said: “.*/s, "")
    .replace(/(?<=The call to \S+ failed): “.*”/s, ".")
    .replace(/(?<=refused the request \().*(?=\)\.)/s, withoutQuoted);

function messageOf(error: unknown): string {
  // pg-boss reports some errors as plain objects.
  const { name, message, code, severity, syscall }: Record<string, unknown> = Object(error);
  if (typeof message !== "string") return withoutQuoted(String(error));
  if (error instanceof DrizzleQueryError) return `Failed query: ${error.query.replace(/'.*'/s, "…")}`;
  if (error instanceof TroupeError || name === "PlatformError") return withoutHearsay(message);
  // These repeat a prompt, an answer or an input, with no quotes around it.
  if (/^(AI_|\$?Zod|SyntaxError$)/.test(String(name))) return String(name);
  if (severity)
    return `${NAMES_ONLY.test(String(code)) ? message : withoutQuoted(message)} (SQLSTATE ${code})`;
  const told = syscall || MISSING_PROPERTY.test(message) ? message : withoutQuoted(message);
  return typeof name === "string" && name !== "Error" ? `${name}: ${told}` : told;
}

/** Only lines that end in a place in the code, so that no line of a message can pass for one. */
const framesOf = ({ stack = "", message }: Error): string[] =>
  stack.replace(message, "").match(/^ +at .*(:\d+:\d+\)?|\((<anonymous>|index \d+)\))$/gm) ?? [];
