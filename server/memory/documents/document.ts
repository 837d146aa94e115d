import { getTableColumns } from "drizzle-orm";
import { documents } from "../../../db/schema/index.ts";

const { content: _, chunks: __, ...columns } = getTableColumns(documents);

/** All but the file and its text, which can be many megabytes. */
export const DOCUMENT_COLUMNS = columns;

export type Document = Omit<typeof documents.$inferSelect, "content" | "chunks">;
