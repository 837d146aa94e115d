import type { MetadataRoute } from "next";
import { BAR_COLOURS } from "@/app/_components/web-app/bar-colours.ts";

export default function manifest(): MetadataRoute.Manifest {
  return {
    id: "/",
    name: "Troupe",
    short_name: "Troupe",
    description: "Chat with your characters.",
    start_url: "/chat",
    scope: "/",
    display: "standalone",
    theme_color: BAR_COLOURS.light,
    background_color: BAR_COLOURS.light,
    icons: [
      { src: "/icons/icon-192.png", sizes: "192x192", type: "image/png" },
      { src: "/icons/icon-512.png", sizes: "512x512", type: "image/png" },
      { src: "/icons/maskable-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
    ],
  };
}
