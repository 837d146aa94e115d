import type { Metadata } from "next";
import { TryMessage } from "../_components/try-message.tsx";

export const metadata: Metadata = { title: "Try a message" };

export default function TryMessagePage() {
  return <TryMessage />;
}
