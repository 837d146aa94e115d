"use client";

import { CircleAlert, CornerDownRight, Lock } from "lucide-react";
import { type ReactNode, useId } from "react";
import { cn } from "./ui/cn.ts";
import { FieldControlContext } from "./ui/field-control.ts";

interface Inheritance {
  /** Where the value comes from when none is set here, such as "the server". */
  from: string;
  overridden: boolean;
  onReset: () => void;
}

interface FieldProps {
  label: string;
  help?: ReactNode;
  error?: string;
  optional?: boolean;
  /** The environment variable that sets this value. It disables the control. */
  lockedBy?: string | null;
  inherited?: Inheritance;
  /** Puts the control beside the label, as a switch wants. */
  inline?: boolean;
  /** Leaves the label to screen readers, as a row of a list wants. */
  hideLabel?: boolean;
  className?: string;
  /** Holds one control of the kit, at any depth. It finds its label and notes by itself. */
  children: ReactNode;
}

export function Field({
  label,
  help,
  error,
  optional,
  lockedBy,
  inherited,
  inline,
  hideLabel,
  className,
  children,
}: FieldProps) {
  const id = useId();
  const hasNotes = Boolean(error || help || lockedBy || inherited);
  const control = {
    id,
    disabled: Boolean(lockedBy),
    "aria-invalid": error ? true : undefined,
    "aria-describedby": hasNotes ? `${id}-notes` : undefined,
  };

  return (
    <div
      className={cn(
        "relative grid content-start",
        inline ? "grid-cols-[1fr_auto] gap-x-6 gap-y-0.5" : "grid-cols-1 gap-1.5",
        className,
      )}
    >
      <div className={cn("flex items-baseline justify-between gap-2", hideLabel && "sr-only")}>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-muted-foreground text-xs">Optional</span>}
      </div>
      <div className={cn(inline && "row-span-2")}>
        <FieldControlContext value={control}>{children}</FieldControlContext>
      </div>
      {hasNotes && (
        <div
          id={`${id}-notes`}
          className="wrap-anywhere space-y-1 text-[0.8125rem] text-muted-foreground leading-4.5"
        >
          {error && (
            <p role="alert" className="flex gap-1.5 text-danger">
              <CircleAlert className="mt-0.5 size-3.5 shrink-0" />
              {error}
            </p>
          )}
          {help && <p>{help}</p>}
          {lockedBy ? (
            <LockNote variable={lockedBy} />
          ) : (
            inherited && <InheritanceNote label={label} {...inherited} />
          )}
        </div>
      )}
    </div>
  );
}

function LockNote({ variable }: { variable: string }) {
  return (
    <p className="flex gap-1.5">
      <Lock className="mt-0.5 size-3.5 shrink-0" />
      <span>
        Locked by <code className="text-foreground text-xs">{variable}</code>. Change it where Troupe is
        started.
      </span>
    </p>
  );
}

export function InheritanceNote({ label, from, overridden, onReset }: Inheritance & { label: string }) {
  return (
    <p className="flex gap-1.5">
      <CornerDownRight className="mt-0.5 size-3.5 shrink-0" />
      {overridden ? (
        <span>
          Overrides {from}.{" "}
          <button type="button" className="link" onClick={onReset}>
            Reset<span className="sr-only"> {label}</span>
          </button>
        </span>
      ) : (
        <span>Inherited from {from}.</span>
      )}
    </p>
  );
}
