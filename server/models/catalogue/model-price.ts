import type { Price, Rates } from "../price.ts";
import { type Destination, pricedAs } from "./addresses.ts";
import { type PriceFields, priceSchema } from "./catalogue-schemas.ts";
import { lookUpModel } from "./price-library.ts";

/** The price that was entered, unless the model's name or host has changed since, by an edit or by a variable. */
export function enteredPrice(
  stored: { price: object | null; pricedAs: string | null },
  destination: Destination,
  name: string,
) {
  return stored.price && stored.pricedAs === pricedAs(destination, name)
    ? priceSchema.parse(stored.price)
    : null;
}

/** What calls are billed at: the entered price, or else the library's. Null if there is neither. */
export async function priceOf(
  destination: Destination,
  model: { name: string; enteredPrice: PriceFields | null },
): Promise<Price | null> {
  if (!model.enteredPrice) return (await lookUpModel(destination, model.name)).price;
  const { long, ...rates } = model.enteredPrice;
  return { ...filled(rates), ...(long && { long: { ...filled(long), above: long.above } }) };
}

function filled({ input, output, cacheRead = input, cacheWrite = input }: Omit<PriceFields, "long">): Rates {
  return { input, output, cacheRead, cacheWrite };
}
