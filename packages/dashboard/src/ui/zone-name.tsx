import { Text } from '@mantine/core';
import { printable } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import type { ReactNode } from 'react';
import { orgPath } from '../paths.ts';
import { TextLink } from './controls.tsx';
import { NONE } from './format.ts';
import type { Column } from './table.tsx';

/** A Unicode name always comes with its punycode, since it could pass for another. */
export function DomainName({ name }: { name: string }): ReactNode {
  const unicode = unicodeName(name);
  if (unicode === name) return printable(name);
  return (
    <>
      <bdi>{printable(unicode)}</bdi>{' '}
      <Text span size="xs" c="dimmed">
        {name}
      </Text>
    </>
  );
}

export function ZoneLink({ name, href }: { name: string; href: string }): ReactNode {
  return (
    <TextLink href={href}>
      <DomainName name={name} />
    </TextLink>
  );
}

export function OrgLink({ org }: { org: string }): ReactNode {
  return <TextLink href={orgPath(org)}>{org}</TextLink>;
}

export function orgColumn(width: string): Column<{ org?: string | null }> {
  return {
    label: 'Organisation',
    width,
    render: ({ org }) => (org ? <OrgLink org={org} /> : NONE),
  };
}
