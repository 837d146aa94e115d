import type { Price, Rates } from "@/server/models/price.ts";

export const NO_PRICE_MEANS = "Its cost cannot be counted, so any hard limit in money blocks it.";

const dollars = (rate: number) =>
  rate.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

const inAndOut = ({ input, output }: Rates) => `${dollars(input)} in, ${dollars(output)} out`;

const isFree = ({ input, output, cacheRead, cacheWrite, long }: Price) =>
  input + output + cacheRead + cacheWrite === 0 && !long;

export function shortPrice(price: Price | null) {
  if (!price) return "No price";
  return isFree(price) ? "Free" : inAndOut(price);
}

export function describePrice(price: Price) {
  if (isFree(price)) return "Free";
  const long = price.long && ` (${inAndOut(price.long)} above ${price.long.above.toLocaleString("en")})`;
  return `${inAndOut(price)} per million tokens${long ?? ""}`;
}
