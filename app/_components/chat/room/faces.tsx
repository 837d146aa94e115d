import { Avatar } from "../../avatar.tsx";

const MOST = 3;
const all = new Intl.ListFormat("en-GB");

export const listNames = (personas: { name: string }[]) => all.format(personas.map(({ name }) => name));

/** One face, or the first few overlapping. */
export function Faces({ of }: { of: { id: string; name: string; avatarUrl: string | null }[] }) {
  return (
    <span className="flex shrink-0 -space-x-3">
      {of.slice(0, MOST).map(({ id, name, avatarUrl }) => (
        <Avatar key={id} name={name} src={avatarUrl} className="ring-2 ring-background" />
      ))}
    </span>
  );
}
