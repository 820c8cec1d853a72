import { writeFile } from 'node:fs/promises';
import { formatCount } from './tools.ts';

/** Each system's median in milliseconds, by fleet size. */
export type Series = Map<string, Map<number, number>>;

const PLOT = { left: 70, right: 600, top: 50, bottom: 340 };
const STYLES = {
  Tidemark: 'stroke="#0b6bcb" stroke-width="3"',
  floor: 'stroke="#6b7280" stroke-width="1.5" stroke-dasharray="5 4"',
  Consul: 'stroke="#c2255c" stroke-width="1.5"',
  etcd: 'stroke="#b45309" stroke-width="1.5"',
  'etcd-json': 'stroke="#b45309" stroke-width="1.5" stroke-dasharray="2 3"',
};
const LABEL_HEIGHT = 14;

function logScale(low: number, high: number, from: number, to: number): (value: number) => number {
  return (value) => Math.round(from + ((to - from) * Math.log(value / low)) / Math.log(high / low));
}

/** Time against fleet size, both on logarithmic axes. */
export async function writeChart(path: string, series: Series): Promise<void> {
  const points = [...series.values()].flatMap((bySize) => [...bySize]);
  const sizes = [...new Set(points.map(([size]) => size))];
  const powers = points.map(([, ms]) => Math.log10(ms));
  const [lowest, highest] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
  const x = logScale(Math.min(...sizes), Math.max(...sizes), PLOT.left, PLOT.right);
  const y = logScale(10 ** lowest, 10 ** highest, PLOT.bottom, PLOT.top);
  const text = (left: number, top: number, anchor: string, words: string): string =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;

  const title = 'Change to all confirmed, median (lower is better)';
  const parts = [
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(PLOT.left, 26, 'start', title),
  ];
  for (let power = lowest; power <= highest; power++) {
    const [ms, top] = [10 ** power, y(10 ** power)];
    parts.push(`<path d="M${PLOT.left} ${top}H${PLOT.right}" stroke="#e5e7eb"/>`);
    parts.push(text(PLOT.left - 8, top + 4, 'end', ms >= 1000 ? `${ms / 1000} s` : `${ms} ms`));
  }
  for (const size of sizes)
    parts.push(text(x(size), PLOT.bottom + 22, 'middle', `${formatCount(size)} nodes`));

  let labelTop = Infinity;
  for (const [name, bySize] of series) {
    const line = [...bySize].map(([size, ms]) => [x(size), y(ms)]);
    const [left, top] = line.at(-1);
    labelTop = Math.abs(top - labelTop) < LABEL_HEIGHT ? labelTop - LABEL_HEIGHT : top;
    parts.push(`<polyline points="${line.join(' ')}" fill="none" ${STYLES[name]}/>`);
    parts.push(text(left + 8, labelTop + 2, 'start', name));
  }
  const root =
    'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 690 380" font-family="sans-serif" font-size="13" fill="#1f2937"';
  await writeFile(path, `<svg ${root}>\n${parts.join('\n')}\n</svg>\n`);
}
