/** The `data` of a `chart` block. */
export interface ChartData {
  title?: string;
  kind?: 'bar' | 'line';
  /** A non-numeric `value` is rendered as missing, not as zero. */
  points: { label: string; value: number | null }[];
  unit?: string;
}

export type Point = ChartData['points'][number];

export const maxPoints = 5000;

function parseText(value: unknown): string {
  return typeof value === 'object' ? '' : String(value ?? '');
}

function parseNumber(value: unknown): number | null {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}

/** Validates untrusted block `data`, which can come from a tool, a model or storage. */
export function parseChartData(data: Record<string, unknown> = {}): ChartData {
  const points = Array.isArray(data.points) ? (data.points as (Point | null)[]) : [];
  return {
    title: parseText(data.title),
    unit: parseText(data.unit),
    kind: parseText(data.kind).toLowerCase() === 'line' ? 'line' : 'bar',
    points: points.map((point) => ({
      label: parseText(point?.label),
      value: parseNumber(point?.value),
    })),
  };
}

/** Returns about five ascending axis ticks that cover `min` to `max`, at a round step. */
export function computeTicks(min: number, max: number): number[] {
  const minStep = (max - min || Math.abs(max) || 1) / 4;
  const magnitude = 10 ** Math.floor(Math.log10(minStep));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minStep) ?? 10);
  const firstIndex = Math.floor(min / step);
  const stepCount = Math.max(1, Math.ceil(max / step) - firstIndex) || 1;
  return Array.from(
    { length: Math.min(stepCount, 10) + 1 },
    (_, index) => (firstIndex + index) * step,
  );
}
