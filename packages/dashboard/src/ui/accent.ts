import { type LucideIcon, TriangleAlert } from 'lucide-react';

export type Tone = 'good' | 'busy' | 'late' | 'bad' | 'leaving' | 'neutral';

/** A colour never stands alone: it comes with a shape. */
export interface Accent {
  tone: Tone;
  icon: LucideIcon;
}

export const WARNING: Accent = { tone: 'late', icon: TriangleAlert };
