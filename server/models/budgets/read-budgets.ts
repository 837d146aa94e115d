import { inArray, isNull, or, type SQL } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { budgets } from "../../../db/schema/index.ts";
import { spacesWithRole } from "../../accounts/actor.ts";
import { unpricedEmbeddings } from "../../memory/embeddings/embedding-price.ts";
import type { Caller } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { listModelChoices } from "../catalogue/read-models.ts";
import { amountsOf, kindOf, titleOf } from "./describe-limit.ts";
import { inPlace } from "./edit-limits.ts";
import { type Gauged, openTallies, readGauges } from "./gauges.ts";
import { isPersonal } from "./limit.ts";
import { fromStored } from "./limit-schema.ts";

const MOST_GAUGES = 5;
const ORDER = ["everyone", "each_server", "role_pool", "each_person", "each_holder", "person"];

const sortKey = (limit: Gauged) =>
  [
    ORDER.indexOf(limit.scope),
    titleOf(limit, limit.personName),
    limit.period,
    limit.measure,
    limit.byOwner,
  ].join();

const count = ({ gauges }: Gauged, state: string) => gauges.filter((gauge) => gauge.state === state).length;

function present(limit: Gauged, { actor }: Caller) {
  const { id, version, spaceId, byOwner, scope, roleId, roleName, personId, measure, period, useCheap } =
    limit;
  const shown = (amount: number | null) => (amount === null ? null : fromStored(measure, amount));
  const role = roleId ? { id: roleId, name: roleName ?? "" } : null;
  const [soft, hard] = [shown(limit.soft), shown(limit.hard)];
  return {
    id,
    version,
    title: titleOf(limit, limit.personName),
    amounts: amountsOf(limit),
    personName: limit.personName,
    timeZone: limit.timeZone,
    resetsAt: limit.endsAt,
    limit: { spaceId, byOwner, scope, role, personId, measure, period, soft, hard, useCheap },
    canEdit: actor.isOwner || !byOwner,
    gauges: limit.gauges
      .slice(0, MOST_GAUGES)
      .map(({ id, name, used, state }) => ({ id, name, used: fromStored(measure, used), state })),
    counts: {
      all: limit.gauges.length,
      warning: count(limit, "warning"),
      stopping: count(limit, "stopping"),
    },
  };
}

/** What a server's admin may know of the installation's limits: nothing about other servers, or the owner's total. */
function seenFrom(spaceIds: string[], limit: Gauged): Gauged[] {
  if (limit.scope === "each_person") return [{ ...limit, gauges: [] }];
  if (limit.scope !== "each_server") return [];
  return [{ ...limit, gauges: limit.gauges.filter(({ spaceId }) => spaceId && spaceIds.includes(spaceId)) }];
}

/** A limit has no tally yet in a new period, or after a change of time zone. */
async function readOpened(db: Db, which: SQL | undefined) {
  const limits = await readGauges(db, which);
  const unopened = limits.filter(({ gauges }) => gauges.length === 0).map(({ id }) => id);
  if (unopened.length === 0) return limits;
  await openTallies(db, inArray(budgets.id, unopened));
  return readGauges(db, which);
}

/** The limits of the installation, or of one server together with those that it is under. */
export async function listLimits(caller: Caller, { spaceId }: { spaceId: string | null }) {
  const { db, actor } = caller;
  requireScopeAdmin(actor, { spaceId });
  const read = await readOpened(db, or(inPlace(spaceId), inPlace(null)));
  const limits = read.toSorted((a, b) => sortKey(a).localeCompare(sortKey(b)));
  const own = limits.filter((limit) => limit.spaceId === spaceId);
  const above = spaceId ? limits.filter((limit) => !limit.spaceId) : [];
  const isReplaced = ({ scope, measure, period }: Gauged) =>
    scope === "each_server" &&
    own.some(
      (one) => one.byOwner && one.scope === "everyone" && one.measure === measure && one.period === period,
    );

  const choices = await listModelChoices(caller, { spaceId });
  const models = choices.filter(({ price }) => !price);
  const { values } = await loadCascade(db, { spaceId });
  const embeddings = await unpricedEmbeddings(caller);
  const inMoney = limits.filter(
    (limit) =>
      limit.measure === "money" &&
      (limit.hard ?? limit.soft) !== null &&
      !(above.includes(limit) && isReplaced(limit)),
  );
  return {
    limits: own.map((limit) => present(limit, caller)),
    above: above
      .filter((limit) => !isReplaced(limit))
      .flatMap((limit) =>
        actor.isOwner && limit.scope === "everyone" ? limit : seenFrom([spaceId ?? ""], limit),
      )
      .map((limit) => ({ ...present(limit, caller), canEdit: false })),
    /** The models that a limit in money would count, if they had a price. A hard one blocks them. */
    unpriced: [...models, ...(embeddings ? [{ name: embeddings, ownKey: false }] : [])].map(
      ({ name, ownKey }) => {
        // Embeddings are made for a server, and count against nobody's own allowance.
        const counting = inMoney.filter(
          (limit) =>
            !(limit.byOwner && ownKey) && !(name === embeddings && (isPersonal(limit) || limit.roleId)),
        );
        const blocked = counting.some(({ hard }) => hard !== null);
        return { name, ownKey, limited: counting.length > 0, blocked };
      },
    ),
    /** Where a channel or a persona has chosen no other. */
    cheapModel: choices.find(({ id }) => id === values.cheapModelId)?.name ?? null,
  };
}

/** The limits that have been passed, wherever the caller is an admin. */
export async function listAlerts({ db, actor }: Caller) {
  const spaceIds = spacesWithRole(actor, "admin");
  if (!actor.isOwner && spaceIds.length === 0) return [];
  const theirs = or(isNull(budgets.spaceId), inArray(budgets.spaceId, spaceIds));
  const limits = (await readGauges(db, actor.isOwner ? undefined : theirs)).flatMap((limit) =>
    actor.isOwner || limit.spaceId || limit.scope === "everyone" ? limit : seenFrom(spaceIds, limit),
  );

  const alerts = limits.flatMap((limit) =>
    (["stopping", "warning"] as const).flatMap((state) => {
      const hit = limit.gauges.filter((gauge) => gauge.state === state);
      const [first] = hit;
      if (!first || (state === "warning" && !actor.isOwner && first.spaceId === null)) return [];
      const personal = isPersonal(limit);
      const many = `${hit.length} ${personal ? "people" : "servers"} have`;
      const one =
        limit.roleId && !personal ? `The role ${limit.roleName}` : (first.name ?? "The installation");
      const reached = state === "stopping" ? "reached" : "passed the warning level of";
      const where = limit.spaceName && (personal || limit.roleId) ? ` in ${limit.spaceName}` : "";
      return {
        ...{ key: `${limit.id} ${state}`, state, personal, resetsAt: limit.endsAt },
        text: `${hit.length > 1 ? many : `${one} has`} ${reached} the ${kindOf(limit)}${where}.`,
        /** Whose page shows it. Null is the installation's. */
        spaceId: actor.isOwner ? limit.spaceId : (first.spaceId ?? spaceIds[0] ?? null),
      };
    }),
  );
  // People reach their own allowances every day, so those come last.
  const rank = ({ personal, state }: (typeof alerts)[number]) =>
    2 * Number(personal) + Number(state === "warning");
  return alerts.toSorted((a, b) => rank(a) - rank(b));
}
