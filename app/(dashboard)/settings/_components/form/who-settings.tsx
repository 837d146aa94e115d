import { Shield, User, X } from "lucide-react";
import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";
import { WhoPicker } from "./who-picker.tsx";

const KINDS = [
  { kind: "roles", noun: "Role", Icon: Shield },
  { kind: "people", noun: "Person", Icon: User },
] as const;

type Props = SettingProps<Settings["allow"]>;

function WhoSetting({
  value,
  onChange,
  field,
  spaceId,
  label,
  help,
}: Props & Record<"label" | "help", string>) {
  return (
    <Field {...field} label={label} help={help}>
      <ul className="mb-2 flex flex-wrap gap-1.5 empty:hidden">
        {KINDS.flatMap(({ kind, noun, Icon }) =>
          value[kind].map(({ id, name }) => (
            <li
              key={`${kind}:${id}`}
              className="flex max-w-full items-center gap-1.5 rounded-md border bg-muted pl-2"
            >
              <Icon className="size-3.5 shrink-0 text-muted-foreground" />
              <span className="sr-only">{noun}:</span>
              <span className="truncate">{name}</span>
              <Button
                variant="ghost"
                size="icon-sm"
                aria-label={`Remove ${name}`}
                onClick={() =>
                  onChange({ ...value, [kind]: value[kind].filter((listed) => listed.id !== id) })
                }
              >
                <X />
              </Button>
            </li>
          )),
        )}
      </ul>
      {spaceId && <WhoPicker {...{ spaceId, value, onChange }} />}
    </Field>
  );
}

export const Allow = (props: Props) => (
  <WhoSetting {...props} label="Answer only" help="While this list is empty, everyone is answered." />
);

export const Deny = (props: Props) => (
  <WhoSetting {...props} label="Never answer" help="This wins over the list above." />
);
