import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Model } from "@/app/_components/models/catalogue.ts";
import { describePrice, NO_PRICE_MEANS } from "@/app/_components/models/describe-price.ts";

interface Props {
  model: Pick<Model, "contextWindow" | "vision" | "tools" | "price">;
  /** Follows the price, or the warning that there is none. */
  children?: ReactNode;
}

export function ModelFacts({ model, children }: Props) {
  return (
    <div className="text-[0.8125rem] text-muted-foreground">
      <p>
        Reads {model.contextWindow.toLocaleString("en")} tokens{model.vision && " · Sees images"}
        {model.tools ? " · Uses tools" : " · No tools"}
      </p>
      {model.price ? (
        <p>
          {describePrice(model.price)} {children}
        </p>
      ) : (
        <p className="flex gap-1.5">
          <TriangleAlert className="mt-0.5 size-3.5 shrink-0 text-warning" />
          <span>
            <span className="font-medium text-foreground">No price.</span> {NO_PRICE_MEANS} {children}
          </span>
        </p>
      )}
    </div>
  );
}
