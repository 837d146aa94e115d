import { expect, test } from "vitest";
import { divideShards } from "./divide-shards.ts";

/** A letter for each shard: its gateway, in lower case while it connects. A dot is a free one. */
function moves(picture: string, gateways: string) {
  const shards = [...picture].map((letter, index) => ({
    index,
    gatewayId: letter === "." ? null : letter.toUpperCase(),
    state: /[A-Z]/.test(letter) ? ("online" as const) : ("connecting" as const),
  }));
  const words = [...gateways].flatMap((self) => {
    const { take, giveUp } = divideShards(shards, [...gateways], self);
    return [...take.map((index) => `${self}+${index}`), ...giveUp.map((index) => `${self}-${index}`)];
  });
  return words.join(" ");
}

test.each([
  ["a lone gateway takes all", "...", "A", "A+0 A+1 A+2"],
  ["a newcomer leaves a single shard where it is", "A", "AB", ""],
  ["an uneven division is at rest", "AABBC", "ABC", ""],
  ["a dead gateway's shards are shared", "AA..CC", "AC", "A+2 C+2"],
  ["working shards move one at a time", "AAAAAA", "AB", "A-5"],
  ["and only when the last has arrived", "AAAAAb", "AB", ""],
  ["those that have not connected go at once", "Aaaa", "AB", "A-2 A-3"],
])("%s", (_, picture, gateways, expected) => {
  expect(moves(picture, gateways)).toBe(expected);
});
