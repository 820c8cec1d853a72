import type { Rollout, RolloutWave } from '@tidemark/contracts';
import { count } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Pill } from '../nodes/status.tsx';
import { Panel } from '../ui/panel.tsx';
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
      <p className={classes.footnote}>
        {other_nodes !== null && `In no wave: ${count(other_nodes, 'node')}. `}
        {ended_at === null
          ? 'Gates go on watching earlier waves, so a result can change.'
          : 'The evidence is as it stood when the rollout ended.'}
      </p>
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
    <article className={classes.entry} aria-label={`Wave ${number}`}>
      <header>
        <h2>
          Wave {number} <span className={classes.aside}>· {describeSize(wave)}</span>
        </h2>
        <span className={classes.aside}>{describeWave(rollout, wave, number)}</span>
      </header>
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
    </article>
  );
}
