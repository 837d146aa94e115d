import { and, desc, eq, isNull, notExists, sql } from "drizzle-orm";
import { lorebookLinks, lorebooks, personas } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { ParsedBook } from "../formats/parsed-file.ts";
import type { ImportJob } from "./import-job.ts";
import { freeName, sameName } from "./names.ts";

export async function insertBook(job: ImportJob, { name, description, entries, extra }: ParsedBook) {
  const row = {
    spaceId: job.space.id,
    name: await freeName(job, lorebooks, name),
    description,
    entries,
    extra,
  };
  return found(
    await job.tx.insert(lorebooks).values(row).returning({ id: lorebooks.id, name: lorebooks.name }),
    "lorebook",
  );
}

export async function storeBook(job: ImportJob, parsed: ParsedBook) {
  const { tx, space } = job;
  const book = await insertBook(job, parsed);
  const waiting = await personasWaitingFor(job, parsed.name);
  for (const persona of waiting) {
    await tx.insert(lorebookLinks).values({ lorebookId: book.id, personaId: persona.id });
    job.did(`Attached to ${persona.name}, whose card asks for it.`);
  }
  if (job.options.use) {
    await tx.insert(lorebookLinks).values({ lorebookId: book.id });
    job.did(`Attached to all of ${space.name}.`);
  } else if (waiting.length === 0) {
    job.did("It takes effect once you attach it to a server, channel or persona.");
  }
  return book;
}

/** Those whose card names this book, and that have none of that name yet. */
function personasWaitingFor({ tx, space }: ImportJob, name: string) {
  const attached = tx
    .select({ id: lorebooks.id })
    .from(lorebookLinks)
    .innerJoin(lorebooks, eq(lorebooks.id, lorebookLinks.lorebookId))
    .where(
      and(
        eq(lorebookLinks.personaId, personas.id),
        isNull(lorebooks.deletedAt),
        sameName(lorebooks.name, name),
      ),
    );
  return tx
    .select({ id: personas.id, name: personas.name })
    .from(personas)
    .where(
      and(
        eq(personas.spaceId, space.id),
        isNull(personas.deletedAt),
        sameName(sql`${personas.extra} ->> 'linkedBook'`, name),
        notExists(attached),
      ),
    );
}

export async function findBookByName({ tx, space }: ImportJob, name: string) {
  const [book] = await tx
    .select({ id: lorebooks.id, name: lorebooks.name })
    .from(lorebooks)
    .where(and(eq(lorebooks.spaceId, space.id), isNull(lorebooks.deletedAt), sameName(lorebooks.name, name)))
    .orderBy(desc(lorebooks.createdAt))
    .limit(1);
  return book;
}
