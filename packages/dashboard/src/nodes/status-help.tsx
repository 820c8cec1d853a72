import { Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { TimingInForce } from '@tidemark/contracts';
import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Live } from '../live/follow.ts';
import { SmallButton } from '../ui/controls.tsx';
import classes from './nodes.module.css';
import { type Status, StatusPill } from './status.tsx';

const TITLE = 'What do the statuses mean?';

export interface Explanation {
  meanings: [Status, string][];
  footnote: string;
}

interface StatusHelpProps {
  live: Live<{ timing: TimingInForce }>;
  explain(timing: TimingInForce): Explanation;
}

/** Shown once the server has said which thresholds are in force. */
export function StatusHelp({ live, explain }: StatusHelpProps): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  if (live.state !== 'live') return null;
  const explanation = explain(live.value.timing);
  return (
    <>
      <SmallButton leftSection={<CircleHelp size={14} />} onClick={open}>
        {TITLE}
      </SmallButton>
      <Modal opened={isOpen} onClose={close} title={TITLE}>
        <dl className={classes.meanings}>
          {explanation.meanings.map(([status, meaning]) => (
            <div key={status}>
              <dt>
                <StatusPill status={status} />
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <Text size="sm" c="dimmed" mt="md">
          {explanation.footnote}
        </Text>
      </Modal>
    </>
  );
}
