import { Center, Stack } from '@mantine/core';
import type { Propagation } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import { type ReactNode, useMemo } from 'react';
import { formatDuration, formatNumber } from '../ui/format.ts';
import { Card } from '../ui/panel.tsx';
import { Spread } from '../ui/section.tsx';
import { type Confirmations, confirmationsOf } from './confirmations.ts';
import classes from './propagation.module.css';

export function Curve({ answer }: { answer: Propagation }): ReactNode {
  const { serving } = answer.summary;
  const confirmations = useMemo(() => confirmationsOf(answer.nodes), [answer]);
  return (
    <Card>
      <figure className={classes.curve}>
        <Spread component="figcaption" align="baseline" gap="0 12px">
          <h2>Nodes confirmed over time</h2>
          {confirmations && <span>median {formatDuration(confirmations.medianMs)}</span>}
        </Spread>
        {confirmations ? (
          <Plot confirmations={confirmations} serving={serving} />
        ) : (
          <Center c="dimmed" bd="1px dashed var(--line)" bdrs="md">
            {whyNoCurve(answer)}
          </Center>
        )}
      </figure>
    </Card>
  );
}

function whyNoCurve({ summary }: Propagation): string {
  if (summary.serving === 0) return 'No node must serve this zone.';
  return summary.converged === 0
    ? 'No node has confirmed yet.'
    : 'How long they took is not known.';
}

interface PlotProps {
  confirmations: Confirmations;
  serving: number;
}

/** Drawn in a 100 × 100 box that stretches to fit; the labels are HTML, so they do not. */
function Plot({ confirmations, serving }: PlotProps): ReactNode {
  const { steps, spanMs, unknown } = confirmations;
  const corners = steps.map(
    ({ lagMs, confirmed }) => `H${(lagMs / spanMs) * 100}V${100 - (confirmed / serving) * 100}`,
  );
  const line = `M0 100${corners.join('')}H100`;
  const { confirmed = 0, lagMs = 0 } = steps.at(-1) ?? {};
  const description = `${formatNumber(confirmed)} of ${count(serving, 'node')} confirmed within ${formatDuration(lagMs)}`;

  return (
    <div className={classes.plot}>
      <Stack justify="space-between" my={-9} ta="right" aria-hidden>
        <span>{formatNumber(serving)}</span>
        <span>0</span>
      </Stack>
      <div className={classes.canvas}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img">
          <title>{description}</title>
          <path className={classes.grid} d="M0 0H100M0 50H100M0 100H100" />
          <path className={classes.area} d={`${line}V100Z`} />
          <path className={classes.line} d={line} />
        </svg>
      </div>
      <Spread wrap="nowrap" gap={0} style={{ gridColumn: 2 }}>
        <span>0</span>
        <span>lag{unknown > 0 && `; unknown for ${count(unknown, 'node')}`}</span>
        <span>{formatDuration(spanMs)}</span>
      </Spread>
    </div>
  );
}
