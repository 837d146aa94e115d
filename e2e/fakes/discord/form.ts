import { z } from "zod";
import type { FakeFile } from "./attachment.ts";
import { invalidField, refusal } from "./refusal.ts";

const MAX_FILE_BYTES = 10 * 1024 * 1024;

export const snowflake = z.string().regex(/^\d{1,20}$/);

/** Discord counts code points, not UTF-16 units. */
export const textOf = (least: number, most: number) =>
  z
    .string()
    .refine((text) => [...text].length >= least, `Must be ${least} or more in length.`)
    .refine((text) => [...text].length <= most, `Must be ${most} or fewer in length.`);

const button = z.object({
  type: z.literal(2),
  style: z.literal([1, 2, 3, 4]),
  label: textOf(1, 80),
  custom_id: textOf(1, 100),
});

/** What sends, edits, webhooks and interactions have in common. */
export const messageForm = z.object({
  content: textOf(0, 2000).nullish(),
  flags: z.int().optional(),
  components: z
    .array(z.object({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
    .max(5)
    .optional(),
  attachments: z.array(z.unknown()).optional(),
  allowed_mentions: z
    .object({
      parse: z.array(z.enum(["everyone", "roles", "users"])).optional(),
      roles: z.array(snowflake).max(100).optional(),
      users: z.array(snowflake).max(100).optional(),
      replied_user: z.boolean().optional(),
    })
    .refine(
      ({ parse = [], ...lists }) => !parse.some((kind) => kind !== "everyone" && lists[kind]?.length),
      "A list of ids and the same kind in parse are mutually exclusive.",
    )
    .optional(),
});

export function parseForm<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body ?? {});
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw invalidField(String(issue?.path[0]), "BASE_TYPE_INVALID", issue?.message ?? "Invalid value.");
}

/** The text as Discord keeps it. `beside` is whatever else the message carries. */
export function checkContent(
  content: string | null | undefined,
  files: FakeFile[] = [],
  beside = false,
): string {
  const text = content?.trim() ?? "";
  if (!text && files.length === 0 && !beside) throw refusal("emptyMessage");
  if (files.some(({ bytes }) => bytes.length > MAX_FILE_BYTES)) throw refusal("tooLarge");
  return text;
}
