import { randomUUID } from "node:crypto";
import type { Rules } from "./rule.ts";

const claim = { token: "guess", name: "Ada", username: "ada", password: "long enough" };

export const rules: Rules = () => ({
  "accounts.me": ["self"],
  "accounts.rename": ["self", { name: "Ada" }],
  "accounts.changePassword": ["self", { current: "wrong", password: "long enough" }],
  "accounts.resetPassword": ["nobody", { password: "long enough" }],
  "accounts.readInvite": ["anyone", { token: "guess" }],
  "accounts.acceptInvite": ["anyone", claim],
  "accounts.links": ["self"],
  "accounts.createLinkCode": ["self"],
  "accounts.enterLinkCode": ["self", { code: "guess" }],
  "accounts.confirmLink": ["nobody", { id: randomUUID() }],
  "accounts.cancelLink": ["self"],
  "accounts.unlink": ["nobody", { platform: "discord" }],
  "accounts.chooseDirectServer": ["self", { spaceId: null }],
  "accounts.signInApp": ["owner"],
  "accounts.saveSignInApp": ["owner", { clientId: "1", clientSecret: "secret" }],
  "accounts.removeSignInApp": ["owner"],
  "setup.status": ["anyone", {}],
  "setup.claim": ["nobody", claim],
});
