import type { Metadata } from "next";
import { Stickers } from "./_components/stickers.tsx";

export const metadata: Metadata = { title: "Stickers" };

export default function StickersPage() {
  return <Stickers />;
}
