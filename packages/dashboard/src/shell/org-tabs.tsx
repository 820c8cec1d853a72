import { Group, Text } from '@mantine/core';
import { printable } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type OrgSection, sectionPath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import classes from './shell.module.css';

const SECTIONS: [OrgSection, string][] = [
  ['overview', 'Overview'],
  ['zones', 'Zones'],
  ['audit', 'Audit log'],
  ['webhooks', 'Webhooks'],
  ['tokens', 'Tokens'],
];

/** For whoever sees the fleet, whose header leads to the pages that cover every organisation. */
export function OrgTabs({ org, current }: { org: string; current: string }): ReactNode {
  if (!useSession().seesFleet) return null;
  return (
    <Group component="nav" aria-label="Organisation" className={classes.orgTabs} gap={4} pb="sm">
      <Text component="b" fw={700} mr={8}>
        {printable(org)}
      </Text>
      {SECTIONS.map(([section, label]) => (
        <Link
          key={section}
          href={sectionPath({ org }, section)}
          className={classes.link}
          aria-current={section === current && 'page'}
        >
          {label}
        </Link>
      ))}
    </Group>
  );
}
