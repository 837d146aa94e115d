import { z } from "zod";
import { requiredText, textUpTo } from "../../text.ts";

const addressSchema = textUpTo(2000)
  .trim()
  .refine((text) => /^https?:$/.test(URL.parse(text)?.protocol ?? ""), {
    error: "Give the server's full address, such as https://example.com/mcp.",
    abort: true,
  })
  .refine((text) => {
    const { username, password } = new URL(text);
    return !username && !password;
  }, "Put the password in a header, where it is kept encrypted, and not in the address.");

const targetSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("http"), url: addressSchema, privateNetwork: z.boolean().default(false) }),
  z.object({
    kind: z.literal("stdio"),
    command: requiredText(500, "Name the program that starts the server."),
    args: z.array(textUpTo(2000)).max(50).default([]),
  }),
]);

const NAMES = {
  http: { pattern: /^[\w-]+$/, rule: "A header's name has only letters, digits and hyphens." },
  stdio: { pattern: /^[A-Za-z_]\w*$/, rule: "A variable's name has only letters, digits and underscores." },
};
const SET_BY_TROUPE =
  /^(host|accept|connection|upgrade|expect|keep-alive|transfer-encoding|(content|mcp)-.*)$/i;

/** Without a value, the saved one is kept. */
const secretSchema = z.object({ name: textUpTo(100).trim(), value: textUpTo(8000).trim().optional() });

export const mcpServerSchema = z
  .object({
    name: requiredText(60, "Give the server a name."),
    /** Null gives it to every server. */
    spaceId: z.uuid().nullable(),
    target: targetSchema,
    secrets: z.array(secretSchema).max(30).default([]),
    enabled: z.boolean().default(true),
  })
  .superRefine(({ target: { kind }, secrets }, context) => {
    const names = secrets.map(({ name }) => name.toLowerCase());
    secrets.forEach(({ name, value }, index) => {
      const refuse = (field: string, message: string) =>
        context.addIssue({ code: "custom", path: ["secrets", index, field], message });
      if (!NAMES[kind].pattern.test(name)) refuse("name", NAMES[kind].rule);
      else if (names.indexOf(name.toLowerCase()) < index) refuse("name", "This name is there twice.");
      else if (kind === "http" && SET_BY_TROUPE.test(name)) refuse("name", "Troupe sets this header itself.");
      if (kind === "http" && /[^ -~]/.test(value ?? ""))
        refuse("value", "A header holds one line of plain ASCII.");
    });
  });

export type McpServerInput = z.infer<typeof mcpServerSchema>;
