import { z } from "zod";
import { claimSchema } from "../accounts/account-schemas.ts";
import { requiredText } from "../text.ts";

const roleSchema = z.enum(["member", "moderator", "admin"]);

export const inviteSchema = z.object({
  name: requiredText(80, "Say whom the invite is for."),
  grants: z
    .array(z.object({ spaceId: z.uuid(), role: roleSchema }))
    .min(1, "Give a role in at least one server.")
    .max(500)
    .refine(
      (grants) => new Set(grants.map(({ spaceId }) => spaceId)).size === grants.length,
      "Give one role for each server.",
    ),
  days: z.int().min(1).max(30, "An invite lasts 30 days at most.").default(7),
});
export type InviteInput = z.infer<typeof inviteSchema>;

export const inviteTokenSchema = claimSchema.pick({ token: true });

/** Null takes the role away. */
export const grantSchema = z.object({ accountId: z.uuid(), spaceId: z.uuid(), role: roleSchema.nullable() });
export type GrantInput = z.infer<typeof grantSchema>;

/** A field that is left out keeps its value. */
export const signInAppSchema = z.object({
  clientId: z
    .string()
    .trim()
    .regex(/^\d{1,32}$/, "Paste the Client ID, which is a long number.")
    .optional(),
  clientSecret: z
    .string()
    .trim()
    .regex(/^[!-~]{1,200}$/, "Paste the Client Secret as Discord shows it.")
    .optional(),
});
export type SignInAppInput = z.infer<typeof signInAppSchema>;
