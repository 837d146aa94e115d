import { OptionalNumber } from "@/app/_components/editor/optional-number.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { canExempt, type LimitInput } from "@/server/models/budgets/limit-schema.ts";
import type { Listed } from "./listed.ts";
import { haveNoPrice } from "./unpriced.tsx";

const MEASURES = [
  { value: "money", label: "Money", description: "US dollars, at the prices on the Models page." },
  {
    value: "tokens",
    label: "Tokens",
    description: "Pieces of words that models read and write. A reply takes thousands.",
  },
  {
    value: "replies",
    label: "Replies",
    description: "One for each answer, whatever it costs. It does not cap the bill.",
  },
] as const;

const PERIODS = [
  { value: "day", label: "Day" },
  { value: "month", label: "Month" },
] as const;

const UNITS = { money: "US dollars", tokens: "tokens", replies: "replies" };

interface AmountFieldsProps {
  limit: LimitInput;
  listed: Listed;
  errorOf: (field: keyof LimitInput) => string | undefined;
  onChange: (change: Partial<LimitInput>) => void;
}

export function AmountFields({
  limit,
  listed: { unpriced, cheapModel },
  errorOf,
  onChange,
}: AmountFieldsProps) {
  const { measure, period, soft, hard, useCheap, byOwner } = limit;
  const uncounted = measure === "money" ? unpriced.filter(({ ownKey }) => !(byOwner && ownKey)) : [];
  const amount = (field: "soft" | "hard") => (
    <OptionalNumber
      className="tabular-nums"
      min={0}
      value={limit[field]}
      onChange={(value) => onChange({ [field]: value })}
    />
  );

  return (
    <>
      <div className="grid grid-cols-2 gap-x-4 gap-y-5">
        <Field label="Counts">
          <Select options={MEASURES} value={measure} onValueChange={(measure) => onChange({ measure })} />
        </Field>
        <Field label="Resets each">
          <Select options={PERIODS} value={period} onValueChange={(period) => onChange({ period })} />
        </Field>
        <Field label="Warn at" error={errorOf("soft")} help={`In ${UNITS[measure]}. Replies go on.`}>
          {amount("soft")}
        </Field>
        <Field label="Stop at" error={errorOf("hard")} help={`In ${UNITS[measure]}. Nothing goes past it.`}>
          {amount("hard")}
        </Field>
      </div>
      {soft === null && hard === null && canExempt(limit) && (
        <p className="text-[0.8125rem] text-muted-foreground">
          With both left empty, this lifts the wider limit of the same kind.
        </p>
      )}
      {uncounted.length > 0 && (
        <Alert tone="warning" title={haveNoPrice(uncounted)}>
          A stop in money blocks such a model until its price is entered on the Models page.
        </Alert>
      )}
      {soft !== null && (
        <Field
          inline
          label="Move to the cheap model"
          help={
            cheapModel
              ? `Past the warning, ${cheapModel} writes the replies. That changes a character’s voice.`
              : `No cheap model is chosen ${limit.spaceId ? "in this server’s Settings" : "under Defaults"}, so this acts only where one is.`
          }
        >
          <Switch checked={useCheap} onCheckedChange={(useCheap) => onChange({ useCheap })} />
        </Field>
      )}
    </>
  );
}
