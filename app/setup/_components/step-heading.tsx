import type { ReactNode } from "react";

// The button that led here is gone, so the keyboard and screen readers start again from the heading.
const takeFocus = (heading: HTMLElement | null) => {
  if (!heading) return;
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
};

export function StepHeading({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="mb-5">
      <h1 ref={takeFocus} tabIndex={-1} className="font-semibold text-2xl tracking-tight outline-none">
        {title}
      </h1>
      <p className="mt-1 text-pretty text-muted-foreground">{children}</p>
    </div>
  );
}
