import { cva, type VariantProps } from "class-variance-authority";
import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";

const buttonStyle = cva(
  [
    "inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md",
    "font-medium transition-colors disabled:pointer-events-none disabled:opacity-50",
    "[&_svg]:size-4 [&_svg]:shrink-0",
  ],
  {
    variants: {
      variant: {
        primary: "bg-primary text-primary-foreground shadow-xs hover:bg-primary/90",
        secondary: "border border-input bg-card text-foreground shadow-xs hover:bg-muted",
        ghost: "text-muted-foreground hover:bg-hover hover:text-foreground aria-expanded:bg-hover",
        danger: "border border-danger/30 bg-card text-danger shadow-xs hover:bg-danger-soft",
      },
      size: {
        sm: "h-7 px-2.5 text-[0.8125rem] [&_svg]:size-3.5",
        md: "h-9 px-3.5",
        lg: "h-10 px-4",
        icon: "size-9",
        "icon-sm": "size-7 [&_svg]:size-3.5",
      },
    },
    defaultVariants: { variant: "secondary", size: "md" },
  },
);

export interface ButtonProps extends ComponentProps<"button">, VariantProps<typeof buttonStyle> {
  /** Styles the only child, such as a link, instead of rendering a button. */
  asChild?: boolean;
  /** Disables the button and shows a spinner in place of its icon. */
  loading?: boolean;
}

export function Button({ variant, size, asChild, loading, className, children, ...props }: ButtonProps) {
  const classes = cn(buttonStyle({ variant, size }), loading && "[&>svg+svg]:hidden", className);
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button
      type="button"
      className={classes}
      aria-busy={loading}
      {...props}
      disabled={props.disabled || loading}
    >
      {loading && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}
