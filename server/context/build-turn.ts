import type { BuiltContext } from "./built-context.ts";
import { aboveLastTurns, inConversation, insertAtDepths } from "./history/positions.ts";
import type { ContextItem } from "./item.ts";

const TURNS_IN_AN_EXCHANGE = 2;

/** The whole prompt in its final order, with the directives and positional items in their places. */
export function buildTurn(context: BuiltContext): ContextItem[] {
  const { contextItems, memoryInjectionItems, nudgeItem, uncensorDirective } = context;
  const lastExchange = aboveLastTurns(contextItems, TURNS_IN_AN_EXCHANGE, inConversation);
  const guided = contextItems.toSpliced(lastExchange, 0, ...context.lowerPriorityTailDirectives);
  const isPrefill = (item: ContextItem) => item.tag === "PREFILL";
  return [
    ...insertAtDepths(guided, nudgeItem ? [...memoryInjectionItems, nudgeItem] : memoryInjectionItems),
    ...context.tailDirectives.filter((item) => !isPrefill(item)),
    ...(uncensorDirective ? [uncensorDirective] : []),
    ...context.tailDirectives.filter(isPrefill),
  ];
}
