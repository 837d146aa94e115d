import { z } from "zod";
import { requiredText } from "../../text.ts";

export const embeddingChoiceSchema = z.discriminatedUnion("choice", [
  z.object({ choice: z.enum(["local", "multilingual", "off"]) }),
  z.object({
    choice: z.literal("provider"),
    providerId: z.uuid("Choose a connection."),
    providerModel: requiredText(200, "Enter the id of an embedding model."),
    /** In US dollars for a million tokens. Null leaves it to the price library. */
    providerPrice: z
      .number()
      .min(0, "Enter 0 or more.")
      .max(10_000, "Enter 10,000 or less.")
      .nullable()
      .default(null),
  }),
]);

export type EmbeddingChoice = z.infer<typeof embeddingChoiceSchema>;
