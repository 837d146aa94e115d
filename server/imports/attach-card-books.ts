import type { ParsedCard } from "../formats/parsed-file.ts";
import { excerpt } from "../text.ts";
import { addsNothing, areTwins } from "./compare-books.ts";
import type { ImportJob } from "./import-job.ts";
import { attach, detach, type Library } from "./library.ts";
import { isCalled } from "./names.ts";

interface Named {
  id: string;
  name: string;
}

/**
 * Gives a new persona its card's own copy of a book, or the world file that came before the card. `books` are
 * those that were here before `copy` was stored.
 */
export async function attachCardBooks(
  job: ImportJob,
  { name, book: held, linkedBookName }: ParsedCard,
  { personaId, copy, books }: { personaId: string; copy: Named | null; books: Library["books"] },
) {
  const give = async (book: Named) => {
    await attach(job, book.id, personaId);
    job.did(`The lorebook “${book.name}” is attached to ${name}.`);
  };
  const isNamed = (book: Named) => isCalled(book.name, linkedBookName);
  if (!held || !copy) {
    const file = books.find(isNamed);
    if (file) {
      await give(file);
      await takeFromServer(job, file, name);
    } else if (linkedBookName) {
      job.changed(
        `The card asks for the lorebook “${excerpt(linkedBookName, 200)}”. Import it, and it is attached.`,
      );
    }
    return;
  }

  // Another card's copy matters only where it would reach this persona too.
  const files = books.filter((book) => !book.cameInCard || book.links.some(({ personaId }) => !personaId));
  const twins = files.filter((book) => areTwins(book.entries, held.entries, isNamed(book)));
  const twin = twins.find(({ links }) => links.some(({ personaId }) => !personaId)) ?? twins[0];
  const file = twin ?? files.find(isNamed);
  const reachesAnyway = file && (await takeFromServer(job, file, name));
  if (!twin) {
    await give(copy);
    if (file) await give(file);
  } else if (!reachesAnyway && addsNothing(twin.entries, held.entries)) {
    await give(copy);
    job.did(`“${twin.name}” has the same entries, so it is not attached to ${name} as well.`);
  } else {
    await give(twin);
    job.did(`The card's own copy, “${copy.name}”, is kept but not attached, so that nothing is sent twice.`);
  }
}

/** Under `use`, a card's book stops reaching other personas. Returns whether it still applies to some place. */
async function takeFromServer(job: ImportJob, book: Library["books"][number], persona: string) {
  const { serverLink, links, name, cameInCard } = book;
  const where = `all of ${job.space.name}`;
  if (serverLink && job.options.use && !cameInCard) {
    await detach(job, serverLink);
    job.changed(
      `“${name}” belongs to ${persona}'s card, so it is no longer attached to ${where}. Its page can attach it again.`,
    );
    return links.some(({ channelId }) => channelId);
  }
  if (serverLink) job.did(`“${name}” stays attached to ${where}. Its entries are sent once.`);
  return links.some(({ personaId }) => !personaId);
}
