import type { UseFormReturn } from "react-hook-form";
import type { WholePersona } from "@/server/personas/persona-schema.ts";

export interface SectionProps {
  form: UseFormReturn<WholePersona, unknown, WholePersona>;
  /** The persona's own space, which keeps its picture and its preset. */
  spaceId: string;
  readOnly: boolean;
}
