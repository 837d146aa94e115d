import { z } from "zod";
import { requiredText } from "../../text.ts";

export const embeddingChoiceSchema = z.discriminatedUnion("choice", [
  z.object({ choice: z.enum(["local", "multilingual", "off"]) }),
  z.object({
    choice: z.literal("provider"),
    providerId: z.uuid("Choose a connection."),
    providerModel: requiredText(200, "Enter the id of an embedding model."),
  }),
]);

export type EmbeddingChoice = z.infer<typeof embeddingChoiceSchema>;
