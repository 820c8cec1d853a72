import { Stack } from '@mantine/core';
import type { Rollout, RolloutWave } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Pill } from '../nodes/status.tsx';
import { Panel } from '../ui/panel.tsx';
import { FinePrint, Spread } from '../ui/section.tsx';
import { UserText } from '../ui/user-text.tsx';
import { NodeNames } from './node-names.tsx';
import classes from './rollouts.module.css';
import { gateStyle } from './styles.ts';
import { describeSize, describeWave } from './wording.ts';

const GATES = [
  ['applied', 'Applied'],
  ['checks', 'Checks'],
  ['traffic', 'Traffic'],
] as const;

export function Waves({ rollout }: { rollout: Rollout }): ReactNode {
  const { waves, other_nodes, ended_at } = rollout;
  return (
    <Panel aria-label="Waves">
      {waves.map((wave, place) => (
        <Wave key={wave.size} rollout={rollout} wave={wave} number={place + 1} />
      ))}
      <FinePrint px="md" py="xs">
        {other_nodes !== null && `In no wave: ${count(other_nodes, 'node')}. `}
        {ended_at === null
          ? 'Gates go on watching earlier waves, so a result can change.'
          : 'The evidence is as it stood when the rollout ended.'}
      </FinePrint>
    </Panel>
  );
}

interface WaveProps {
  rollout: Rollout;
  wave: RolloutWave;
  number: number;
}

function Wave({ rollout, wave, number }: WaveProps): ReactNode {
  const { gates } = wave;
  return (
    <Stack component="article" gap="xs" p="md" aria-label={`Wave ${number}`}>
      <Spread align="baseline" gap="4px 12px">
        <h2>
          Wave {number} <FinePrint span>· {describeSize(wave)}</FinePrint>
        </h2>
        <FinePrint span>{describeWave(rollout, wave, number)}</FinePrint>
      </Spread>
      <NodeNames names={wave.nodes} />
      {gates && (
        <dl className={classes.gates}>
          {GATES.map(([name, label]) => (
            <div key={name}>
              <dt>{label}</dt>
              <dd>
                <Pill {...gateStyle(gates[name], rollout)} />
              </dd>
              <dd>
                {gates[name].result === 'skipped' && 'Proves nothing: '}
                <UserText text={gates[name].detail} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Stack>
  );
}
