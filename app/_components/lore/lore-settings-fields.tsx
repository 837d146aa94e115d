"use client";

import { type LoreSettings, loreSettingsSchema } from "@/server/context/lore/lore-schema.ts";
import { Advanced } from "../advanced.tsx";
import { boundFields } from "../editor/bound-fields.tsx";
import { Field } from "../field.tsx";
import { Switch } from "../ui/switch.tsx";

interface LoreSettingsFieldsProps {
  value: LoreSettings;
  onChange: (value: LoreSettings) => void;
}

export function LoreSettingsFields({ value, onChange }: LoreSettingsFieldsProps) {
  const { number, toggle, errors } = boundFields(loreSettingsSchema, value, onChange);
  return (
    <div className="space-y-5">
      <Field
        inline
        label="Place lore exactly as SillyTavern does"
        help="Off, entries that a key sets off go near the end of the prompt, so the rest can be cached. On, each goes to its own position, which can make replies slower and dearer."
      >
        <Switch
          checked={value.placement === "exact"}
          onCheckedChange={(exact) => onChange({ ...value, placement: exact ? "exact" : "slot" })}
        />
      </Field>
      {number(
        "scanDepth",
        "Scan depth",
        "messages",
        "How many of the newest messages are searched for keys.",
      )}
      {number(
        "budgetPercent",
        "Lore budget",
        "% of the prompt",
        "Entries that do not fit are left out, lowest order first.",
      )}
      <Advanced
        label="Advanced lore settings"
        open={Boolean(errors.budgetCap || errors.maxSteps || errors.minActivations)}
      >
        {toggle(
          "wholeWords",
          "Match whole words",
          "The key “cat” then ignores “catalogue”. Languages without spaces are not affected.",
        )}
        {toggle("caseSensitive", "Match upper and lower case", "The key “Rose” then ignores “rose”.")}
        {toggle(
          "includeNames",
          "Scan the speakers’ names",
          "A key then also matches the name of whoever wrote a message.",
        )}
        {toggle(
          "groupScoring",
          "Score groups",
          "Of the entries in a group, only those with the most matching keys take part in the draw.",
        )}
        {number("budgetCap", "Budget cap", "tokens", "An upper limit on the lore budget. 0 is none.")}
        {number(
          "maxSteps",
          "Recursion limit",
          "passes",
          "An entry’s text can set off other entries. 1 turns that off, and 0 is no limit.",
        )}
        {number(
          "minActivations",
          "Minimum of entries",
          "entries",
          "Older messages are searched too, until this many entries have fired.",
        )}
      </Advanced>
    </div>
  );
}
