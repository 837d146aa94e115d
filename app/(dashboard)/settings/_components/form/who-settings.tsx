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

type Who = Settings["allow"];

interface WhoListProps extends Omit<SettingProps<Who>, "above"> {
  label: string;
  help: string;
  /** Those who cannot be removed here. */
  fixed?: Who;
}

function WhoList({ value, onChange, field, spaceId, label, help, fixed }: WhoListProps) {
  return (
    <Field {...field} label={label} help={help}>
      <ul className="mb-2 flex flex-wrap gap-1.5 empty:hidden">
        {KINDS.flatMap(({ kind, noun, Icon }) =>
          value[kind].map(({ id, name }) => (
            <li
              key={`${kind}:${id}`}
              className="flex h-8 max-w-full items-center gap-1.5 rounded-md border bg-muted px-2"
            >
              <Icon className="size-3.5 shrink-0 text-muted-foreground" />
              <span className="sr-only">{noun}:</span>
              <span className="truncate">{name}</span>
              {!fixed?.[kind].some((listed) => listed.id === id) && (
                <Button
                  variant="ghost"
                  size="icon-sm"
                  className="-mr-2"
                  aria-label={`Remove ${name}`}
                  onClick={() => onChange({ ...value, [kind]: without(value[kind], [{ id }]) })}
                >
                  <X />
                </Button>
              )}
            </li>
          )),
        )}
      </ul>
      {spaceId && <WhoPicker {...{ spaceId, value, onChange }} />}
    </Field>
  );
}

export const Allow = (props: SettingProps<Who>) => (
  <WhoList {...props} label="Answer only" help="While this list is empty, everyone is answered." />
);

/** Denials add up down the cascade, so a layer stores only those that it adds. */
export function Deny({ value, above, onChange, field, ...props }: SettingProps<Who>) {
  const added = (who: Who) => ({
    roles: without(who.roles, above.roles),
    people: without(who.people, above.people),
  });
  const own = added(value);
  function change(all: Who) {
    const { roles, people } = added(all);
    onChange(roles.length + people.length > 0 ? { roles, people } : above);
  }
  return (
    <WhoList
      {...props}
      label="Never answer"
      help={
        props.level === "channel"
          ? "This wins over the list above. Whoever the server or a category denies is denied here too."
          : "This wins over the list above. Both also hold in direct messages and the web chat."
      }
      field={{ error: field.error }}
      value={{ roles: [...above.roles, ...own.roles], people: [...above.people, ...own.people] }}
      fixed={above}
      onChange={change}
    />
  );
}

const without = (list: Who["roles"], others: { id: string }[]) =>
  list.filter(({ id }) => !others.some((other) => other.id === id));
