import type { ReactNode } from "react";

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="space-y-2.5 border-t pt-5">
      <div className="flex items-baseline justify-between gap-3">
        <h3 className="wrap-anywhere font-semibold">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}
