import type { ReactNode } from "react";
import { LogoMark } from "./logo.tsx";

/** Fills the screen when there is no page to show. */
export function PageNotice({
  title,
  action,
  children,
}: {
  title: string;
  action: ReactNode;
  children: ReactNode;
}) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center p-6 text-center">
      <LogoMark className="mb-5 size-10" />
      <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
      <p className="mt-2 text-balance text-muted-foreground">{children}</p>
      <div className="mt-6 flex gap-2">{action}</div>
    </main>
  );
}
