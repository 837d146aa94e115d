/** A time zone in which it is about noon now, so that a test does not run across midnight. */
export function zoneAtNoon() {
  const east = 12 - new Date().getUTCHours() || 1;
  return `Etc/GMT${east > 0 ? "-" : "+"}${Math.abs(east)}`;
}
