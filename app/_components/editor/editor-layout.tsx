import type { ComponentProps, ReactNode } from "react";
import { UnsavedChangesBar } from "../unsaved-changes-bar.tsx";

interface EditorLayoutProps {
  onSubmit: ComponentProps<"form">["onSubmit"];
  bar: ComponentProps<typeof UnsavedChangesBar>;
  readOnly?: boolean;
  preview: ReactNode;
  children: ReactNode;
}

/** A form with its preview beside it, or below it where there is no room. */
export function EditorLayout({ onSubmit, bar, readOnly, preview, children }: EditorLayoutProps) {
  return (
    <div className="@container">
      <div className="grid @4xl:grid-cols-[minmax(0,1fr)_25rem] grid-cols-1 items-start gap-6">
        <form noValidate onSubmit={onSubmit}>
          <fieldset disabled={readOnly} className="min-w-0 space-y-4">
            {children}
          </fieldset>
          <UnsavedChangesBar {...bar} />
        </form>
        <div className="@4xl:sticky top-6 flex @4xl:max-h-[calc(100dvh-3rem)] flex-col">{preview}</div>
      </div>
    </div>
  );
}
