import { Avatar } from "../../avatar.tsx";

const MOST = 3;
const all = new Intl.ListFormat("en-GB");

export const listNames = (personas: { name: string }[]) => all.format(personas.map(({ name }) => name));

interface FacesProps {
  of: { id: string; name: string; avatarUrl: string | null }[];
  size?: "md" | "lg";
}

/** One face, or the first few overlapping. */
export function Faces({ of, size }: FacesProps) {
  return (
    <span className="flex shrink-0 -space-x-2">
      {of.slice(0, MOST).map(({ id, name, avatarUrl }) => (
        <Avatar key={id} name={name} src={avatarUrl} size={size} className="ring-2 ring-background" />
      ))}
    </span>
  );
}
