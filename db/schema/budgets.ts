import { bigint, boolean, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, sequence, version } from "./columns.ts";
import { people } from "./people.ts";
import { spaceReference } from "./spaces.ts";

const measure = () => text({ enum: ["money", "tokens", "replies"] }).notNull();

/** Billionths of a US dollar, tokens or replies. */
const amount = () => bigint({ mode: "number" });

/** A limit on what models are used for. With neither amount, it exempts from a wider one. */
export const budgets = pgTable(
  "budgets",
  {
    id: id(),
    /** Null for one that spans the installation. */
    spaceId: spaceReference(),
    /** Only the owner may change it, and it counts only what the owner's keys pay for. */
    byOwner: boolean().notNull(),
    scope: text({
      enum: ["everyone", "each_server", "role_pool", "each_person", "each_holder", "person"],
    }).notNull(),
    /** The platform's id. */
    roleId: text(),
    /** For showing alone. */
    roleName: text(),
    personId: uuid().references(() => people.id, { onDelete: "cascade" }),
    measure: measure(),
    period: text({ enum: ["day", "month"] }).notNull(),
    soft: amount(),
    hard: amount(),
    /** Past the soft amount, replies come from the cheap model. */
    useCheap: boolean().notNull().default(false),
    version: version(),
    changedAt: createdAt(),
  },
  (table) => [
    unique("budgets_one_of_a_kind")
      .on(
        table.spaceId,
        table.byOwner,
        table.scope,
        table.roleId,
        table.personId,
        table.measure,
        table.period,
      )
      .nullsNotDistinct(),
  ],
);

/**
 * A running sum of the ledger's settled calls, so that a call need not add up a month. A trigger keeps it. It has
 * no foreign key, because erasing a person must not refill their allowance: it goes when its period ends.
 */
export const budgetTallies = pgTable(
  "budget_tallies",
  {
    id: sequence().primaryKey(),
    /** Each of these three narrows what is counted, unless it is null. */
    personId: uuid(),
    spaceId: uuid(),
    roleId: text(),
    /** Calls on a server's own key are left out. */
    ownersOnly: boolean().notNull(),
    measure: measure(),
    startsAt: instant().notNull(),
    endsAt: instant().notNull(),
    used: amount().notNull(),
    /** Shared by the two copies that an unlinking makes, with what both then held, so that linking again counts it once. */
    splitId: uuid(),
    usedAtSplit: amount(),
    /** When a call was last refused for want of room, unless a reply has found room since. */
    refusedAt: instant(),
    /** When its person was told that they had passed a soft limit. */
    warnedAt: instant(),
  },
  (table) => [
    unique("budget_tallies_one_of_a_kind")
      .on(
        table.personId,
        table.spaceId,
        table.roleId,
        table.ownersOnly,
        table.measure,
        table.startsAt,
        table.endsAt,
      )
      .nullsNotDistinct(),
    index().on(table.spaceId),
  ],
);
