import { useState } from "react";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Field } from "@/app/_components/field.tsx";
import { LongList } from "@/app/_components/long-list.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { type Grant, ROLES, type Role } from "./roles.ts";

const OPTIONS = [...ROLES, { value: "none", label: "No access" }] as const;

interface Props {
  grants: Grant[];
  onChange: (spaceId: string, role: Role | null) => void;
}

/** A role for each server that is open, or that a role is already held in. */
export function GrantFields({ grants, onChange }: Props) {
  const { spaces = [] } = useCurrentSpace();
  const roleIn = (id: string) => grants.find(({ spaceId }) => spaceId === id)?.role;
  // Those held at first lead the list, and nothing moves while roles are being given.
  const [heldAtFirst] = useState(() => new Set(grants.map(({ spaceId }) => spaceId)));
  const listed = spaces
    .filter(({ id, status, left }) => (status === "accepted" && !left) || roleIn(id))
    .sort((a, b) => Number(heldAtFirst.has(b.id)) - Number(heldAtFirst.has(a.id)));
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">Role in each server</legend>
      <LongList items={listed} nameOf={({ name }) => name} label="Find a server">
        {(shown) =>
          shown.map(({ id, name }) => (
            <Field
              key={id}
              inline
              label={name}
              className="wrap-anywhere items-center *:row-span-2 [&_label]:font-normal"
            >
              <Select
                className="w-36"
                options={OPTIONS}
                value={roleIn(id) ?? "none"}
                onValueChange={(role) => onChange(id, role === "none" ? null : role)}
              />
            </Field>
          ))
        }
      </LongList>
    </fieldset>
  );
}

/** "Admin in Tavern, member in Home". */
export function GrantList({ grants }: Pick<Props, "grants">) {
  const { spaces = [] } = useCurrentSpace();
  const held = spaces.flatMap(({ id, name }) =>
    grants.filter(({ spaceId }) => spaceId === id).map(({ role }) => `${role} in ${name}`),
  );
  return held.join(", ").replace(/^./, (first) => first.toUpperCase()) || "No role anywhere";
}
