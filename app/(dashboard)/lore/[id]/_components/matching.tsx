import { Advanced } from "@/app/_components/advanced.tsx";
import { CheckboxGroup } from "@/app/_components/editor/checkbox-group.tsx";
import { NumberInput } from "@/app/_components/editor/number-input.tsx";
import { Field } from "@/app/_components/field.tsx";
import type { EntryFields } from "./entry-fields.tsx";
import { Lines } from "./lines.tsx";

const SCANS = [
  { value: "description", label: "The persona’s description" },
  { value: "personality", label: "The persona’s personality" },
  { value: "note", label: "The persona’s note" },
  { value: "scenario", label: "The scenario" },
  { value: "creatorNotes", label: "The creator’s notes" },
  { value: "userDescription", label: "The person’s description" },
] as const;

export function Matching({ entry, errors, set, toggle, choice, inherited, number }: EntryFields) {
  const { secondaryKeys, scanDepth, delayUntilRecursion } = errors;
  return (
    <Advanced label="Matching" open={Boolean(secondaryKeys || scanDepth || delayUntilRecursion)}>
      <Field
        label="Secondary keys"
        error={secondaryKeys}
        help="One on each line. They are checked once a key is found."
      >
        <Lines value={entry.secondaryKeys} onChange={(keys) => set("secondaryKeys", keys)} />
      </Field>
      {entry.secondaryKeys.length > 0 &&
        toggle("selective", "Use the secondary keys", "Off, they are kept but do not count.")}
      {entry.secondaryKeys.length > 0 &&
        choice("logic", "Fire only if", "How many of the secondary keys must be there.", [
          { value: "any", label: "At least one is there" },
          { value: "all", label: "All are there" },
          { value: "not-all", label: "At least one is missing" },
          { value: "none", label: "None is there" },
        ])}
      <div className="grid gap-5 sm:grid-cols-2">
        {inherited("wholeWords", "Match whole words", "The key “cat” then ignores “catalogue”.")}
        {inherited("caseSensitive", "Match upper and lower case", "The key “Rose” then ignores “rose”.")}
      </div>
      <Field
        label="Scan depth"
        error={scanDepth}
        help="How many of the newest messages are searched. Leave it empty to follow the lore settings."
      >
        <NumberInput
          unit="messages"
          value={entry.scanDepth ?? Number.NaN}
          onChange={(depth) => set("scanDepth", Number.isNaN(depth) ? null : depth)}
        />
      </Field>
      <CheckboxGroup
        label="Also search"
        help="Texts that are searched besides the messages."
        options={SCANS}
        value={entry.scans}
        onChange={(scans) => set("scans", scans)}
      />
      {toggle(
        "excludeRecursion",
        "Other entries cannot set it off",
        "Its keys count in messages, but not in the text of entries that fired.",
      )}
      {toggle("preventRecursion", "It sets off no other entries", "Its own text is not searched for keys.")}
      {number(
        "delayUntilRecursion",
        "Wait for other entries",
        "level",
        "Above 0, it fires only after others have. Level 2 opens once level 1 finds no more.",
      )}
    </Advanced>
  );
}
