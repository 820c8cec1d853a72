import { Button, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './nodes.module.css';
import { type Status, StatusPill } from './status.tsx';

const TITLE = 'What do the statuses mean?';

export interface Explanation {
  meanings: [Status, string][];
  footnote: string;
}

/** Null until the server has said which thresholds are in force. */
export function StatusHelp({ explanation }: { explanation: Explanation | null }): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  if (explanation === null) return null;
  return (
    <>
      <Button variant="default" size="xs" leftSection={<CircleHelp size={14} />} onClick={open}>
        {TITLE}
      </Button>
      <Modal opened={isOpen} onClose={close} title={TITLE} size="lg" padding="lg">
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
