import { ImageOff, Link2 } from "lucide-react";
import { ExpressionPicture } from "@/app/_components/expressions/expression-picture.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import type { Item } from "./gallery-item.ts";

export function Thumbnail({ item, className }: { item: Item; className: string }) {
  const Icon = item.link ? Link2 : ImageOff;
  return (
    <div className={cn("flex items-center justify-center bg-muted p-3", className)}>
      <ExpressionPicture
        src={item.pictureUrl}
        alt=""
        className={item.kind === "emoji" ? "size-12" : "size-full"}
        fallback={
          <span className="grid min-w-0 justify-items-center gap-1 text-muted-foreground text-xs">
            <Icon className="size-5" />
            <span className="max-w-full truncate">{item.link ? new URL(item.link).host : "No picture"}</span>
          </span>
        }
      />
    </div>
  );
}
