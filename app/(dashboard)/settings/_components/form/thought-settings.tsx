import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";
import { SwitchSetting } from "./switch-settings.tsx";

export const ShowThoughts = (props: SettingProps<boolean>) => (
  <SwitchSetting
    {...props}
    label="Show thoughts"
    help="Reveals a persona’s inner monologue and the model’s reasoning. Either may quote the persona’s prompt."
  />
);

export function ThoughtsChannel({
  value,
  onChange,
  field,
  spaceId,
}: SettingProps<Settings["thoughtsChannel"]>) {
  const { data, error } = useQuery(
    useTRPC().settings.thoughtChannels.queryOptions(spaceId ? { spaceId } : skipToken),
  );
  const chosen = value === "none" ? undefined : value;
  const isGone = chosen && !data?.some(({ id }) => id === chosen.id);
  const options = [
    { value: "none", label: "In a spoiler under the reply" },
    ...(data ?? []).map(({ id, name }) => ({ value: id, label: `In #${name}` })),
    ...(isGone ? [{ value: chosen.id, label: `In #${chosen.name}${data ? " (deleted)" : ""}` }] : []),
  ];

  return (
    <Field
      {...field}
      error={field.error ?? error?.message}
      label="Where thoughts go"
      help="A log channel gets the thoughts only from channels that all of its readers can read, and never from direct messages."
    >
      <Select
        value={chosen?.id ?? "none"}
        options={options}
        onValueChange={(id) => onChange(data?.find((channel) => channel.id === id) ?? "none")}
      />
    </Field>
  );
}
