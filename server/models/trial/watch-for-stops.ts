/** Passes text on up to the first stop sequence, holding back whatever may yet turn into one. */
export function watchForStops(sequences: string[], onText: (text: string) => void, onStop: () => void) {
  const stops = sequences.filter(Boolean);
  let held = "";
  let stopped = false;
  function pass(length: number) {
    if (length > 0) onText(held.slice(0, length));
    held = held.slice(length);
  }
  return {
    push(text: string) {
      if (stopped) return;
      held += text;
      const found = stops.map((stop) => held.indexOf(stop)).filter((at) => at >= 0);
      stopped = found.length > 0;
      if (stopped) {
        pass(Math.min(...found));
        return onStop();
      }
      let safe = 0;
      while (safe < held.length && !stops.some((stop) => stop.startsWith(held.slice(safe)))) safe++;
      pass(safe);
    },
    end: () => pass(stopped ? 0 : held.length),
  };
}
