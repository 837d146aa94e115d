import { Search } from "lucide-react";
import { Input } from "@/app/_components/ui/input.tsx";

interface SearchFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchField({ label, value, onChange }: SearchFieldProps) {
  return (
    <div className="relative min-w-0 flex-1">
      <Search className="pointer-events-none absolute top-2.5 left-2.5 size-4 text-muted-foreground" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        autoComplete="off"
        className="pl-8"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
