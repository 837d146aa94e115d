import type { SubjectKind } from "./subjects.ts";

/** `{}` stands for the subject's name. A sentence that depends on the input gets its `status`. */
export type Audited = [kind: SubjectKind, sentence: string | Record<string, string>];

/**
 * The audit log's sentence for each mutation and each route that writes. A test fails for one that is in none of
 * these lists.
 */
export const AUDITED: Record<string, Audited> = {
  "accounts.saveSignInApp": ["bot", "set up sign-in with Discord"],
  "accounts.removeSignInApp": ["bot", "turned off sign-in with Discord"],
  "bots.connect": ["bot", "gave the bot a new token"],
  "bots.reconnect": ["bot", "reconnected the bot"],
  "bots.disconnect": ["bot", "disconnected the bot"],
  "spaces.decide": [
    "bot",
    {
      accepted: "accepted the server {}",
      declined: "declined the server {}",
      pending: "put the server {} on hold",
    },
  ],
  "models.connect": ["model", "connected a provider, with the model {}"],
  "models.updateProvider": ["provider", "changed the connection {}"],
  "models.removeProvider": ["provider", "removed the connection {}"],
  "models.add": ["model", "added the model {}"],
  "models.update": ["model", "changed the model {}"],
  "models.remove": ["model", "removed the model {}"],
  "personas.create": ["persona", "created the persona {}"],
  "personas.update": ["persona", "edited the persona {}"],
  "personas.delete": ["persona", "deleted the persona {}"],
  "personas.restore": ["persona", "restored the persona {}"],
  "personas.duplicate": ["persona", "made the persona {} as a copy"],
  "personas.restoreVersion": ["persona", "went back to an earlier version of the persona {}"],
  "presets.create": ["preset", "created the preset {}"],
  "presets.update": ["preset", "edited the preset {}"],
  "presets.duplicate": ["preset", "made the preset {} as a copy"],
  "presets.delete": ["preset", "deleted the preset {}"],
  "presets.restore": ["preset", "restored the preset {}"],
  "lorebooks.create": ["lorebook", "created the lorebook {}"],
  "lorebooks.update": ["lorebook", "edited the lorebook {}"],
  "lorebooks.duplicate": ["lorebook", "made the lorebook {} as a copy"],
  "lorebooks.delete": ["lorebook", "deleted the lorebook {}"],
  "lorebooks.restore": ["lorebook", "restored the lorebook {}"],
  "lorebooks.attach": ["lorebook", "attached the lorebook {}"],
  "lorebooks.detach": ["lorebook", "detached the lorebook {}"],
  "POST /api/spaces/:id/expressions": ["expression", "uploaded the expression {}"],
  "expressions.addLink": ["expression", "added the expression {}"],
  "expressions.update": ["expression", "edited the sticker or expression {}"],
  "expressions.clearRejection": ["expression", "let the sticker {} be tried again"],
  "expressions.delete": ["expression", "deleted the expression {}"],
  "expressions.restore": ["expression", "restored the expression {}"],
  "expressions.startLabelling": ["expression", "had a model label the stickers"],
  "expressions.stopLabelling": ["expression", "stopped the labelling of stickers"],
};

/** These write their own entries, in the transaction of the change. */
export const SELF_AUDITED = [
  "POST /api/spaces/:id/imports",
  "accounts.acceptInvite",
  "approvals.decide",
  "approvals.revoke",
  "conditioning.add",
  "conditioning.delete",
  "conditioning.restore",
  "conditioning.update",
  "memories.act",
  "memories.add",
  "memories.edit",
  "memories.merge",
  "memories.undo",
  "settings.update",
  "staff.invite",
  "staff.removeAccount",
  "staff.revokeInvite",
  "staff.setRole",
  "tools.saveCommands",
  "tools.setPolicy",
];

/** These configure nothing, or only what is the caller's own. A name that ends in a dot covers a router. */
export const UNAUDITED = [
  "POST /api/chat",
  "POST /api/spaces/:id/avatars",
  "POST /api/spaces/:id/imports/preview",
  "POST /api/trpc/:procedures",
  "accounts.changePassword",
  "accounts.rename",
  "accounts.resetPassword",
  "chat.",
  "models.test",
  "models.try",
  "runs.stop",
  "setup.claim",
];
