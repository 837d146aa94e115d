export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export function judge(met: boolean, target: string): string {
  if (!met) process.exitCode = 1;
  return `${target}: ${met ? "met" : "MISSED"}`;
}

/** The value that this share of the values do not exceed. */
export const rank = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
  Number.NaN;

export const median = (values: number[]) => rank(values, 0.5);

export const round = (value: number, digits = 1) => Number(value.toFixed(digits));

/** `BENCH_ROWS`, a regular expression, picks some of a benchmark's rows by name. */
export const isWanted = (row: string) => new RegExp(process.env.BENCH_ROWS ?? "").test(row);
