import { formatMoney } from "../price.ts";
import { expectedCost, type WarmCaches } from "./expected-cost.ts";
import type { Complexity } from "./judge-complexity.ts";
import type { Route, RoutedModel } from "./route.ts";

/** What a call asks of its model. */
export interface Need {
  /** The prompt, as it was fitted for the requested model. */
  tokens: number;
  vision: boolean;
  tools: boolean;
  /** Left out for work in the background, which is never swapped for being simple or hard. */
  complexity?: Complexity;
}

export interface Swap {
  to: RoutedModel;
  cause: "simple" | "hard" | "vision";
}

/** A reply to small talk is about this long. */
const SIMPLE_REPLY_TOKENS = 100;

/** What keeps a model from standing in for the requested one, as the end of a sentence. */
export function lackOf(model: RoutedModel, { requested }: Route, need: Need) {
  if (need.vision && requested.vision && !model.vision) return "cannot see the images";
  if (need.tools && requested.tools && !model.tools) return "cannot use tools";
  if (
    need.tokens + model.maxOutputTokens > model.contextWindow &&
    model.contextWindow < requested.contextWindow
  )
    return "has too small a window for this prompt";
  return undefined;
}

/** Whether another model suits this turn better, and why or why not. */
export function weighSwap(
  route: Route,
  need: Need,
  warm: WarmCaches,
  isDown: (model: RoutedModel) => boolean,
): { swap?: Swap; reasons: string[] } {
  const { requested, cheap, strong, fallbacks } = route;
  if (need.vision && !requested.vision) {
    const to = [strong, cheap, ...fallbacks].find((model) => model?.vision && !isDown(model));
    const reasons = [`${requested.modelId} cannot see the images, and ${to?.modelId} can.`];
    if (to) return { swap: { to, cause: "vision" }, reasons };
  }
  if (!need.complexity) return { reasons: [] };

  const { level, because } = need.complexity;
  const judged = `The turn is ${level}, because ${because}.`;
  const to = level === "simple" ? cheap : strong;
  if (level === "ordinary" || to?.id === requested.id) return { reasons: [judged] };
  if (!to) return { reasons: [judged, `The route has no ${level === "simple" ? "cheap" : "strong"} model.`] };
  const lack = isDown(to) ? "is down" : lackOf(to, route, need);
  if (lack) return { reasons: [judged, `${to.modelId} ${lack}.`] };
  if (level === "hard") return { swap: { to, cause: level }, reasons: [judged] };

  const size = { inputTokens: need.tokens, outputTokens: SIMPLE_REPLY_TOKENS };
  const [staying, leaving] = [expectedCost(requested, size, warm), expectedCost(to, size, warm)];
  if (staying === null || leaving === null) {
    const unpriced = staying === null ? requested : to;
    return { reasons: [judged, `${unpriced.modelId} has no price, so no saving can be worked out.`] };
  }
  const cached = Math.min(need.tokens, warm.get(requested.id) ?? 0);
  const cache = cached > 0 ? `, which has ${cached.toLocaleString("en")} of its tokens in a warm cache` : "";
  const reasons = [
    judged,
    `It would cost about ${formatMoney(leaving)} on ${to.modelId}, and ${formatMoney(staying)} on ${requested.modelId}${cache}.`,
  ];
  return leaving < staying ? { swap: { to, cause: level }, reasons } : { reasons };
}
