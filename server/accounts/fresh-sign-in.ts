import { TroupeError } from "../errors.ts";
import { type Actor, requireOwner } from "./actor.ts";

const FRESH_MS = 10 * 60_000;

/** For changes that open the machine to personas. A leaked key, or a browser left open, must not be enough. */
export function requireFreshSignIn(actor: Actor) {
  requireOwner(actor);
  if (actor.via !== "session") {
    throw new TroupeError("forbidden", "A key cannot change this. Sign in to the dashboard as the owner.");
  }
  if (Date.now() - (actor.signedInAt ?? 0) > FRESH_MS) {
    throw new TroupeError("sign_in_again", "This change needs a recent sign-in. Enter your password again.");
  }
}
