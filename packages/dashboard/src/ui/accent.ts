import {
  CircleAlert,
  CircleCheck,
  CircleX,
  Clock,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';

export type Tone = 'good' | 'busy' | 'late' | 'bad' | 'leaving' | 'neutral';

/** A colour never stands alone: it comes with a shape. */
export interface Accent {
  tone: Tone;
  icon: LucideIcon;
}

export const SUCCESS: Accent = { tone: 'good', icon: CircleCheck };
export const PENDING: Accent = { tone: 'busy', icon: Clock };
export const FAULT: Accent = { tone: 'bad', icon: CircleAlert };
export const FAILURE: Accent = { tone: 'bad', icon: CircleX };
export const WARNING: Accent = { tone: 'late', icon: TriangleAlert };
