import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";

const EVERYONE = "everyone";

export function MemberRole({ value, onChange, field, spaceId }: SettingProps<Settings["memberRole"]>) {
  const { data, error } = useQuery(
    useTRPC().privacy.memberRoles.queryOptions(spaceId ? { spaceId } : skipToken),
  );
  const roles = data?.roles ?? [];
  const chosen = roles.find(({ id }) => id === value?.id);
  const options = [
    { value: EVERYONE, label: "@everyone" },
    ...roles.map(({ id, name }) => ({ value: id, label: name })),
    ...(value && !chosen ? [{ value: value.id, label: `${value.name}${data ? " (deleted)" : ""}` }] : []),
  ];
  const pick = (id: string | null) => {
    const role = roles.find((role) => role.id === id);
    onChange(role ? { id: role.id, name: role.name } : null);
  };
  const open = chosen?.reads ?? data?.everyoneReads;
  const suggested = open === 0 ? data?.suggested : undefined;

  return (
    <Field
      {...field}
      error={field.error ?? error?.message}
      label="Member role"
      help={`What is said where this role can read is recalled across the server. Other channels keep to themselves.${
        data
          ? ` It can read ${open} of ${data.channels} ${data.channels === 1 ? "channel" : "channels"}.`
          : ""
      }`}
    >
      <div className="flex flex-wrap gap-2">
        <Select className="w-56" value={value?.id ?? EVERYONE} options={options} onValueChange={pick} />
        {suggested && (
          <Button className="max-w-full" onClick={() => pick(suggested.id)}>
            <span className="truncate">Nothing is public. Use {suggested.name}</span>
          </Button>
        )}
      </div>
    </Field>
  );
}
