import type { Draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { prompt } from "./authored.ts";
import { listing } from "./listing.ts";

export function story(scene: Scene): Draft[] {
  const { brief, recent = [] } = scene.input.story ?? {};
  return [
    ...prompt(scene, "STORY_LEVEL", brief),
    ...listing("STORY_PLAY", "The latest of their play:", recent),
  ];
}
