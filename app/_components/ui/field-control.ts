"use client";

import { type AriaAttributes, createContext, use } from "react";

export interface FieldControl extends Pick<AriaAttributes, "aria-describedby" | "aria-invalid"> {
  id?: string;
  disabled?: boolean;
}

export const FieldControlContext = createContext<FieldControl>({});

/** Adds to a control's props the ones that tie it to the `Field` around it, if there is one. */
export function useFieldControl<Props extends FieldControl>(props: Props): Props {
  const field = use(FieldControlContext);
  return { ...field, ...props, disabled: field.disabled || props.disabled };
}
