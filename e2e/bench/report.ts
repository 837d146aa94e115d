export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export function judge(met: boolean, target: string): string {
  if (!met) process.exitCode = 1;
  return `${target}: ${met ? "met" : "MISSED"}`;
}
