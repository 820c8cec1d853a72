import type { Maintenance } from '@tidemark/contracts';
import { formatTime } from '../ui/format.ts';
import type { NodeNote } from './node-table.tsx';

export function drainNote({ until, reason }: Maintenance): NodeNote {
  const text = `until ${formatTime(until)}${reason ? ` (${reason})` : ''}`;
  return { title: 'Drained', text, tone: 'neutral' };
}
