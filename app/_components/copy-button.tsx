"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { toast } from "sonner";
import { Button, type ButtonProps } from "./ui/button.tsx";

interface CopyButtonProps extends Pick<ButtonProps, "variant" | "size" | "className" | "children"> {
  text: string;
  /** Names the button when it shows only its icon. */
  label?: string;
}

export function CopyButton({ text, label = "Copy", children, ...props }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      toast.error("The browser did not allow copying.", {
        description: "Select the text and copy it yourself, or open Troupe over HTTPS.",
      });
    }
  }

  const look: ButtonProps = children
    ? { size: "sm" }
    : { variant: "ghost", size: "icon-sm", title: label, "aria-label": label };
  return (
    <>
      <Button {...look} {...props} onClick={copy}>
        {copied ? <Check className="text-success" /> : <Copy />}
        {children}
      </Button>
      <span aria-live="polite" className="sr-only">
        {copied && "Copied"}
      </span>
    </>
  );
}
