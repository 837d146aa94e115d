import type { Metadata } from "next";
import { BookList } from "./_components/book-list.tsx";

export const metadata: Metadata = { title: "Lore" };

export default function LorePage() {
  return <BookList />;
}
