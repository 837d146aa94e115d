import { and, eq, gt, inArray, or, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { linkRequests } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { countAttempt } from "./count-attempt.ts";
import { accountsOf, describePerson, labelOf } from "./describe-person.ts";
import { hashCode, looksLikeCode, newCode } from "./link-code.ts";
import { LINK_MINUTES } from "./link-words.ts";

/** A person, and where they are proving to be that person: `web`, or a platform's id. */
export interface Side {
  personId: string;
  on: string;
}

const expiry = () => new Date(Date.now() + LINK_MINUTES * 60_000);
const isLive = () => gt(linkRequests.expiresAt, new Date());

export const involving = (personIds: string[]) =>
  or(inArray(linkRequests.issuerId, personIds), inArray(linkRequests.takerId, personIds));

/** Links are rare, so they all take turns, and no two can join the same person at once. */
export async function lockLinking(tx: Tx) {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('troupe.linking'))`);
}

/** The code is returned this once. It ends any link that the person had begun. */
export async function createCode({ db, vault }: Services, { personId, on }: Side) {
  await countAttempt(db, personId, "ask");
  const [code, expiresAt] = [newCode(), expiry()];
  await db.transaction(async (tx) => {
    await lockLinking(tx);
    await tx.delete(linkRequests).where(involving([personId]));
    await tx
      .insert(linkRequests)
      .values({ codeHash: hashCode(vault, code), issuerId: personId, issuedOn: on, expiresAt });
  });
  return { code, expiresAt };
}

/** Uses the code up, and links nothing yet. */
export async function enterCode(services: Services, { personId, on }: Side, code: string) {
  const { db, vault } = services;
  if (!looksLikeCode(code))
    throw new TroupeError(
      "invalid",
      "That is not a link code. One has ten letters and digits, like 7KQ2M-X94TB.",
    );
  await countAttempt(db, personId, "enter");
  await db.transaction(async (tx) => {
    await lockLinking(tx);
    const [request] = await tx
      .select()
      .from(linkRequests)
      .where(and(eq(linkRequests.codeHash, hashCode(vault, code)), isLive()));
    if (!request) throw new TroupeError("not_found", "That code is wrong, used or expired. Get a new one.");
    await requireLinkable(services, tx, request.issuerId, personId);
    await tx.delete(linkRequests).where(involving([personId]));
    await tx
      .update(linkRequests)
      .set({ codeHash: null, state: "entered", takerId: personId, takenOn: on, expiresAt: expiry() })
      .where(eq(linkRequests.id, request.id));
  });
}

/** For a text that others have read. Any of its words may be the code, or two of them its halves. */
export async function burnCodes({ db, vault }: Services, text: string) {
  const words = text.split(/\s+/);
  const codes = words.flatMap((word, at) => [word, `${word}${words[at + 1] ?? ""}`]).filter(looksLikeCode);
  const hashes = codes.map((code) => hashCode(vault, code));
  await db.delete(linkRequests).where(inArray(linkRequests.codeHash, hashes));
  return codes.length > 0;
}

export async function cancelLink({ db }: Services, { personId }: Side) {
  await db.delete(linkRequests).where(involving([personId]));
}

export async function requireLinkable(services: Services, db: Queryable, oneId: string, otherId: string) {
  if (oneId === otherId) {
    throw new TroupeError(
      "invalid",
      "That code comes from this account, or from one that is already linked with it. Enter it on your other account.",
    );
  }
  const [ones, others] = [await accountsOf(services, db, oneId), await accountsOf(services, db, otherId)];
  const clash = ones.find(({ on }) => others.some((other) => other.on === on));
  if (!clash) return;
  throw new TroupeError(
    "conflict",
    `That would link two ${clash.label} accounts, and a person can have only one. Use the one that you have, or unlink it first.`,
  );
}

/** The link that this side has begun, if any. Only the account that got or entered the code can take it further. */
export async function findRequest(db: Queryable, { personId, on }: Side) {
  const { issuerId, issuedOn, takerId, takenOn } = linkRequests;
  const mine = or(and(eq(issuerId, personId), eq(issuedOn, on)), and(eq(takerId, personId), eq(takenOn, on)));
  const [request] = await db.select().from(linkRequests).where(and(mine, isLive()));
  if (!request) return undefined;
  const isIssuer = request.issuerId === personId;
  return {
    ...request,
    isIssuer,
    isMyTurn: isIssuer ? ["agreed", "shown"].includes(request.state) : request.state === "entered",
  };
}

/** Who would be linked with whom. Null until somebody has entered the code. */
export async function describeRequest(services: Services, side: Side) {
  const { db } = services;
  const request = await findRequest(db, side);
  if (!request?.takerId || !request.takenOn) return null;
  const { id, state, isIssuer, isMyTurn } = request;
  const [otherId, otherOn] = isIssuer
    ? [request.takerId, request.takenOn]
    : [request.issuerId, request.issuedOn];
  return {
    id,
    state,
    isMyTurn,
    you: await describePerson(services, db, side.personId),
    other: await describePerson(services, db, otherId),
    otherOn,
    otherLabel: labelOf(services, otherOn),
  };
}

export async function markShown({ db }: Services, id: string) {
  await db
    .update(linkRequests)
    .set({ state: "shown" })
    .where(and(eq(linkRequests.id, id), eq(linkRequests.state, "agreed")));
}
