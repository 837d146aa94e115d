import { toolRules } from "../../db/schema/index.ts";
import { listOf } from "../formats/report.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { loadInventory } from "../tools/inventory.ts";
import type { Listing } from "../tools/listing.ts";
import { loadRules, type RuleLayer } from "../tools/policies/load-rules.ts";
import { resolveRules } from "../tools/policies/resolve-rules.ts";
import {
  ASPECT_NAMES,
  ASPECTS,
  type Aspect,
  CHOICE_NAMES,
  type Choice,
  strictness,
} from "../tools/policies/rule-schema.ts";
import { type BundleJob, scopesOf, whyNowhere } from "./bundle-job.ts";
import type { Verdict } from "./plan.ts";

interface Wish {
  scope: ReturnType<typeof scopesOf>[number];
  listing: Listing;
  byOwner: boolean;
  said: Partial<Record<Aspect, Choice>>;
}

/** A file never loosens what the owner has set or a tool reserves, whoever imports it. That takes the Tools page. */
export async function storeToolRules(job: BundleJob) {
  const { tx, space } = job;
  // All are weighed against the rules from before the import, so that the file's own do not block each other.
  const weighed: [Wish, RuleLayer[]][] = [];
  for (const wish of await wishesOf(job)) {
    const { channelId, personaId } = wish.scope;
    const cascade = await loadCascade(tx, { spaceId: space.id, channelId });
    weighed.push([wish, await loadRules(tx, cascade, personaId ?? undefined)]);
  }
  for (const [wish, layers] of weighed) await storeWish(job, wish, layers);
}

/** One for each row to write. Where several of the file's rules fall on one row, the stricter counts. */
async function wishesOf(job: BundleJob) {
  const inventory = await loadInventory(job.tx, job.space.id);
  const wishes = new Map<string, Wish>();
  const absent: string[] = [];
  for (const rule of job.bundle.toolRules) {
    const listing = inventory.find(({ tool }) => tool.name === rule.tool);
    if (!listing) {
      absent.push(rule.tool);
      continue;
    }
    const scopes = scopesOf(job, rule);
    if (scopes.length === 0) {
      const why = whyNowhere(job, rule);
      job.step("skipped", `Rules of “${listing.label}”`, why);
      if (job.space.platform && (rule.policy !== "allow" || rule.caller || rule.decider))
        job.caution(`${why} It had rules for “${listing.label}”, so set them again on what takes its place.`);
    }
    const byOwner = rule.byOwner && job.actor.isOwner;
    for (const scope of scopes) {
      const key = [scope.channelId, scope.personaId, rule.tool, byOwner].join();
      const wish = wishes.get(key) ?? { scope, listing, byOwner, said: {} };
      wishes.set(key, wish);
      for (const aspect of ASPECTS) {
        const [choice, other] = [rule[aspect], wish.said[aspect]];
        if (choice && (!other || strictness(aspect, choice) > strictness(aspect, other)))
          wish.said[aspect] = choice;
      }
    }
  }
  if (absent.length > 0)
    job.step(
      "skipped",
      `Rules of ${listOf(absent)}`,
      "This server has no such tool. Add its MCP server, and import the file again.",
    );
  return wishes.values();
}

async function storeWish(job: BundleJob, { scope, listing, byOwner, said }: Wish, layers: RuleLayer[]) {
  const tool = listing.tool.name;
  const subject = `Rules of “${listing.label}” for ${scope.name}`;
  const now = resolveRules(listing, layers);
  const here = layers.at(-1)?.rules.filter((rule) => rule.tool === tool) ?? [];
  const set: Wish["said"] = {};
  const lines: { verdict: Verdict; text: string }[] = [];
  for (const aspect of ASPECTS) {
    const wanted = said[aspect];
    const theirs = here.filter((rule) => rule[aspect]);
    if (!wanted || theirs.some((rule) => rule[aspect] === wanted)) continue;
    const { value, limit } = now[aspect];
    const line = (verdict: Verdict, text: string) =>
      lines.push({ verdict, text: `${ASPECT_NAMES[aspect]}: ${text}` });
    const isLooser = (than: Choice) => strictness(aspect, wanted) < strictness(aspect, than);
    if (limit && isLooser(limit))
      line(
        "skipped",
        `“${CHOICE_NAMES[wanted]}” is looser than “${CHOICE_NAMES[limit]}”, which only the owner can change, on the Tools page.`,
      );
    else if (wanted === "allow" && listing.fingerprint)
      line("skipped", "a tool of the same name may do something else here, so allow it on the Tools page.");
    else if (theirs.length > 0 && (!job.options.replace || (byOwner && isLooser(value))))
      line("kept", `${CHOICE_NAMES[value]}, not ${CHOICE_NAMES[wanted]}`);
    else {
      set[aspect] = wanted;
      line(
        "changed",
        wanted === value ? CHOICE_NAMES[wanted] : `${CHOICE_NAMES[value]} → ${CHOICE_NAMES[wanted]}`,
      );
      if (isLooser(value)) job.caution(`The file loosens the rules of “${listing.label}” for ${scope.name}.`);
    }
  }

  if (Object.keys(set).length > 0) {
    const columns = {
      ...(set as Partial<typeof toolRules.$inferInsert>),
      ...(set.policy && { fingerprint: listing.fingerprint ?? null }),
    };
    const { channelId, personaId } = scope;
    await job.tx
      .insert(toolRules)
      .values({ ...columns, spaceId: job.space.id, channelId, personaId, tool, byOwner })
      .onConflictDoUpdate({
        target: [
          toolRules.spaceId,
          toolRules.channelId,
          toolRules.personaId,
          toolRules.tool,
          toolRules.byOwner,
        ],
        set: columns,
      });
  }
  if (lines.length === 0) job.step("same", subject);
  for (const [verdict, group] of Map.groupBy(lines, ({ verdict }) => verdict))
    job.step(verdict, subject, ...group.map(({ text }) => text));
}
