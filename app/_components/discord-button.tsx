"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { startDiscordSession } from "@/app/_api/session.ts";
import { Button, type ButtonProps } from "./ui/button.tsx";

/** Signs in with Discord, and then leads to `next`. */
export function DiscordButton({ next, ...props }: ButtonProps & { next: string }) {
  // Until the page's script has loaded, a click would be lost.
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  const leave = useMutation({
    mutationFn: startDiscordSession,
    onError: ({ message }) => toast.error(message),
  });
  return <Button {...props} disabled={!ready} loading={leave.isPending} onClick={() => leave.mutate(next)} />;
}
