import { afterEach, expect, test, vi } from "vitest";
import { shareStream } from "./share-stream.ts";

afterEach(() => vi.useRealTimers());

test("tabs hold one stream between them, through closing, freezing and signing out", () => {
  vi.useFakeTimers();
  const tabs = [];
  const post = (from, data) => {
    for (const tab of tabs)
      if (tab !== from) setTimeout(() => tab.frozen || tab.channel.onmessage?.({ data }));
  };
  function open() {
    const tab = { heard: [], frozen: false, streams: [] };
    tab.channel = { postMessage: (data) => post(tab, data), close: () => (tab.frozen = true) };
    tabs.push(tab);
    tab.shared = shareStream({
      channel: tab.channel,
      isVisible: () => !tab.frozen,
      read: (emit, signal) => tab.streams.push({ emit, signal }),
      onEvent: (event) => tab.heard.push(event),
    });
    return tab;
  }
  function theHolder(afterMs) {
    vi.advanceTimersByTime(afterMs);
    const awake = tabs.filter(({ frozen }) => !frozen);
    const holders = awake.filter(({ streams }) => streams.some(({ signal }) => !signal.aborted));
    expect(holders).toHaveLength(1);
    const event = Symbol();
    holders[0].streams.at(-1).emit(event);
    vi.advanceTimersByTime(5);
    for (const { heard } of awake) expect(heard.filter((one) => one === event)).toHaveLength(1);
    return holders[0];
  }

  for (let count = 0; count < 8; count++) open();
  const first = theHolder(5);
  expect(theHolder(60_000)).toBe(first);
  const newcomer = open();
  expect(theHolder(5)).toBe(newcomer);
  newcomer.shared.close();
  const heir = theHolder(5);
  heir.frozen = true;
  const last = theHolder(3100);
  heir.frozen = false;
  expect(theHolder(1100)).toBe(last);

  const connections = last.streams.length;
  post(null, { kind: "signed-out" });
  expect(theHolder(5).streams).toHaveLength(connections + 1);
});
