import type { Sources } from "../context/index.ts";

interface SourceColumns {
  sourceMessageIds: string[];
  sourcePersonIds: string[];
}

/** The sources that a stored row names. */
export const sourcesOf = (row: SourceColumns): Sources => ({
  messageIds: row.sourceMessageIds,
  personIds: row.sourcePersonIds,
});

export const sourceColumns = ({ messageIds, personIds }: Sources): SourceColumns => ({
  sourceMessageIds: messageIds,
  sourcePersonIds: personIds,
});
