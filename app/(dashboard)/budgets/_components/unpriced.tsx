import Link from "next/link";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import type { Listed, Place } from "./listed.ts";

export const haveNoPrice = (models: Listed["unpriced"]) =>
  `${new Intl.ListFormat("en").format(models.map(({ name }) => name))} ${models.length > 1 ? "have" : "has"} no price`;

interface UnpricedProps {
  models: Listed["unpriced"];
  place: Place;
  isOwner: boolean;
}

/** The models that a limit in money covers and cannot count. */
export function Unpriced({ models, place, isOwner }: UnpricedProps) {
  const limited = models.filter((model) => model.limited);
  if (limited.length === 0) return null;
  const blocked = limited.some((model) => model.blocked);
  const ownKey = limited.some((model) => model.ownKey);
  const mayMend = isOwner || ownKey;
  const href = inSpace(ownKey ? "/models?tab=server" : "/models", place ?? undefined);
  return (
    <Alert
      tone={blocked ? "danger" : "warning"}
      title={haveNoPrice(limited)}
      action={
        mayMend && (
          <Button asChild size="sm">
            <Link href={href}>Enter a price</Link>
          </Button>
        )
      }
    >
      A limit in money cannot count such a model, so{" "}
      {blocked ? "it blocks every call to it" : "its warning may never come"}.{" "}
      {mayMend ? "Enter the price, 0 if it is free" : "Ask the owner to enter the price"}, or use a limit in
      tokens or replies instead.
    </Alert>
  );
}
