import { cn } from "@/app/_components/ui/cn.ts";

export function Swatch({ colour, dashed }: { colour: string; dashed?: boolean }) {
  return (
    <span
      className={cn("w-2.5 shrink-0", dashed ? "border-t-2 border-dashed" : "h-2.5 rounded-xs bg-current")}
      style={{ color: colour, borderColor: colour }}
    />
  );
}
