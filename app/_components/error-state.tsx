"use client";

import { RotateCw } from "lucide-react";
import { Alert } from "./ui/alert.tsx";
import { Button } from "./ui/button.tsx";

interface ErrorStateProps {
  title?: string;
  /** The cause, and the remedy if there is one. */
  error: string | { message: string };
  onRetry?: () => void;
  retrying?: boolean;
  className?: string;
}

export function ErrorState({
  title = "This could not be loaded",
  error,
  onRetry,
  retrying,
  className,
}: ErrorStateProps) {
  const retry = onRetry && (
    <Button size="sm" loading={retrying} onClick={() => onRetry()}>
      <RotateCw />
      Try again
    </Button>
  );
  return (
    <Alert tone="danger" title={title} action={retry} className={className}>
      {typeof error === "string" ? error : error.message}
    </Alert>
  );
}
