import { z } from "zod";

/** What a rule can say, each from the loosest to the strictest. */
export const CHOICES = {
  policy: ["allow", "ask", "deny"],
  caller: ["member", "moderator", "admin", "owner"],
  decider: ["moderator", "admin", "owner"],
} as const;

export type Aspect = keyof typeof CHOICES;
export type Choice<A extends Aspect = Aspect> = (typeof CHOICES)[A][number];

export const ASPECTS = ["policy", "caller", "decider"] as const;

export const ASPECT_NAMES = { policy: "Policy", caller: "Who can have it used", decider: "Who approves" };

export const CHOICE_NAMES: Record<Choice, string> = {
  allow: "Allow",
  ask: "Ask first",
  deny: "Deny",
  member: "Everyone",
  moderator: "Moderators and up",
  admin: "Admins and up",
  owner: "The owner",
};

export function strictness(aspect: Aspect, choice: Choice) {
  const order: readonly Choice[] = CHOICES[aspect];
  return order.indexOf(choice);
}

/** With no id, the installation. */
export const ruleScopeSchema = z
  .object({ spaceId: z.uuid().optional(), channelId: z.uuid().optional(), personaId: z.uuid().optional() })
  .refine((scope) => scope.spaceId || !(scope.channelId || scope.personaId), "Name the server too.")
  .refine(
    (scope) => !(scope.channelId && scope.personaId),
    "A rule is for a channel or a persona, not both.",
  );

/** Null goes back to what is inherited, and what is left out stays as it is. */
export const setPolicySchema = z.object({
  scope: ruleScopeSchema,
  tool: z.string().max(100),
  /** Of the tool as it was shown. The change is refused if the tool has changed since. */
  fingerprint: z.string().max(100).optional(),
  policy: z.enum(CHOICES.policy).nullish(),
  caller: z.enum(CHOICES.caller).nullish(),
  decider: z.enum(CHOICES.decider).nullish(),
});

export type RuleScope = z.infer<typeof ruleScopeSchema>;
export type SetPolicyInput = z.infer<typeof setPolicySchema>;
