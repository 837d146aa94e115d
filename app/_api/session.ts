import { signIn, signOut } from "next-auth/react";

const REFUSALS: Record<string, string> = {
  wrong: "That username and password do not match.",
  throttled: "Too many wrong passwords. Try again in 15 minutes.",
};
const NO_ANSWER = "Troupe is not answering. Check that it is running, then try again.";

// next-auth's own redirects may name another host than the browser's, so callers navigate by path instead.

export async function startSession(credentials: { username: string; password: string }) {
  const result = await signIn("credentials", { ...credentials, redirect: false }).catch(() => undefined);
  if (!result) throw new Error(NO_ANSWER);
  // A refusal is `ok` too.
  if (result.error || !result.ok) {
    throw new Error(REFUSALS[result.code ?? ""] ?? "Signing in failed. Reload the page and try again.");
  }
}

export async function endSession() {
  await signOut({ redirect: false }).catch((cause) => {
    throw new Error(NO_ANSWER, { cause });
  });
  // Drafts and unsent messages are private, and the next person may use this browser.
  for (const key of Object.keys(localStorage)) if (key.startsWith("troupe:")) localStorage.removeItem(key);
  // A full load leaves nothing of this person's in memory.
  location.assign("/sign-in");
}
