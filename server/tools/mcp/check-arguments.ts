import { z } from "zod";
import { eachInTime } from "../../context/regex/time-limit.ts";

/** Checks arguments against a server's JSON Schema and passes them on untouched, so that staff approve what is sent. */
export function argumentsFor(inputSchema: Record<string, unknown>) {
  return z.record(z.string(), z.unknown()).superRefine((input, context) => {
    let issues: z.core.$ZodIssue[] = [];
    // The schema is a stranger's, and a pattern in it could match for ever.
    eachInTime(
      [inputSchema],
      (schema) => {
        issues = z.fromJSONSchema(schema, { registry: z.registry() }).safeParse(input).error?.issues ?? [];
      },
      () => {
        // It is beyond us, so the rest is left to the server.
        const required = z.array(z.string()).catch([]).parse(inputSchema.required);
        const missing = required.filter((name) => !Object.hasOwn(input, name));
        issues = missing.map((name) => ({ code: "custom", path: [name], message: "Required" }));
      },
    );
    for (const { path, message } of issues.slice(0, 10)) context.addIssue({ code: "custom", path, message });
  });
}
