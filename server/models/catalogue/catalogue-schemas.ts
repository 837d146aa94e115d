import { z } from "zod";
import { wholeNumber } from "../../settings/settings-schema.ts";
import { requiredText } from "../../text.ts";
import { PROVIDER_KINDS } from "../provider-kinds.ts";

function isPlainAddress(text: string) {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search;
}

export const accessSchema = z.object({
  kind: z.enum(PROVIDER_KINDS),
  /** Empty for the provider's own address. */
  baseUrl: z
    .string()
    .trim()
    .max(2000)
    .refine(
      (text) => text === "" || isPlainAddress(text),
      "Enter a whole address, such as http://localhost:11434/v1: starting with http, and with no key or password in it.",
    )
    .overwrite((text) => text.replace(/\/+$/, "").replace(/\/chat\/completions$/, ""))
    .default(""),
  /** Left out, a stored key stays. Empty, it is removed. */
  key: z
    .string()
    .trim()
    .max(4000)
    .regex(/^[\x21-\x7e]*$/, "A key has no spaces or accented letters. Copy it again.")
    .optional(),
});
export type AccessFields = z.infer<typeof accessSchema>;

export const providerSchema = accessSchema.extend({ name: requiredText(80, "Give the connection a name.") });
export type ProviderFields = z.infer<typeof providerSchema>;

export const modelSchema = z.object({
  /** The provider's own id for the model. */
  name: requiredText(300, "Pick a model, or type its id."),
  contextWindow: wholeNumber(512, 100_000_000),
  /** Left out, it is a quarter of the window, up to 4,096. */
  maxOutputTokens: wholeNumber(16, 1_000_000).optional(),
  vision: z.boolean().default(false),
});
export type ModelFields = z.infer<typeof modelSchema>;

export const defaultReplyTokens = (contextWindow: number) => Math.min(4096, Math.floor(contextWindow / 4));
