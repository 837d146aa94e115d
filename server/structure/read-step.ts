import type { JSONSchema7 } from "ai";
import { stripSpeakerLabel } from "../context/index.ts";
import { storable } from "../text.ts";
import { asideOf } from "./aside.ts";
import { readStructured } from "./read-structured.ts";
import type { Face, StructureField } from "./structure-schema.ts";

/** How one call's text is to be read. */
export interface StepFormat {
  /** Absent for a persona that answers in plain text. */
  fields?: readonly StructureField[];
  faces: Face[];
  /** Set where the provider is to enforce the fields. */
  schema?: JSONSchema7;
}

interface Reading {
  speakerName: string;
  prefill: string;
  streaming?: boolean;
  cutShort?: boolean;
  reasoning?: string;
}

/** Parts what a model has written in one call into what people see and what goes beside it. */
export function readStep(written: string, { fields, faces }: StepFormat, reading: Reading) {
  const { speakerName, prefill, streaming = false, cutShort, reasoning } = reading;
  const unlabelled = (text: string) => stripSpeakerLabel(text, speakerName, { streaming });
  if (!fields) return { text: storable(unlabelled(written)), aside: asideOf({ reasoning }, [], []) };

  // A prefill may have opened the object. A model that cannot take one is asked to write it out.
  const opened = /\{\s*(?:"[^}]*)?$/.exec(prefill.trimEnd())?.[0];
  const whole = opened && !/^\s*(?:[{`]|$)/.test(written) ? opened + written : unlabelled(written);
  const read = readStructured(whole, fields, { streaming, cutShort });
  return { text: storable(unlabelled(read.reply)), aside: asideOf({ ...read, reasoning }, fields, faces) };
}
