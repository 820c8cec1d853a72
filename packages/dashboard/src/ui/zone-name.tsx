import { Anchor, Text } from '@mantine/core';
import { printable } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { orgPath } from '../paths.ts';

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
    <Anchor component={Link} href={href} inherit>
      <DomainName name={name} />
    </Anchor>
  );
}

export function OrgLink({ org }: { org: string }): ReactNode {
  return (
    <Anchor component={Link} href={orgPath(org)} inherit>
      {org}
    </Anchor>
  );
}
