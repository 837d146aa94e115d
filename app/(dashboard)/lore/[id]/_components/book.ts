import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type Book = RouterOutputs["lorebooks"]["get"];
export type Entry = Book["entries"][number];
export type Review = Book["reviews"][number];

export const titleOf = ({ title, keys }: Entry) => title.trim() || keys[0]?.trim() || "Untitled entry";

export interface EntryProps {
  entry: Entry;
  onChange: (entry: Entry) => void;
}
