"use client";

import { useQuery } from "@tanstack/react-query";
import { Sticker } from "lucide-react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Skeleton } from "../ui/skeleton.tsx";
import { ExpressionPicture } from "./expression-picture.tsx";

/** A sticker that came with a message. One that has since been removed is shown by its name. */
export function ExpressionView({ id, name }: { id: string; name: string }) {
  const { data, isPending } = useQuery(useTRPC().expressions.view.queryOptions({ id }, { retry: false }));
  if (isPending) return <Skeleton className="size-36" />;
  const label = `Sticker: ${name}`;

  return (
    <ExpressionPicture
      src={data?.pictureUrl ?? null}
      alt={label}
      className="h-36 max-w-full object-left"
      fallback={
        <p className="flex w-fit max-w-full items-start gap-2 rounded-lg border px-2.5 py-1.5 text-muted-foreground">
          <Sticker className="mt-0.5 size-4 shrink-0" />
          <span className="wrap-anywhere min-w-0">
            {label}
            {data?.link && (
              <a href={data.link} target="_blank" rel="noreferrer nofollow" className="link block">
                {data.link}
              </a>
            )}
          </span>
        </p>
      }
    />
  );
}
