import { ActionIcon, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { LogOut, type LucideIcon, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useSession } from '../session/session.ts';
import { signOut } from '../session/token.ts';
import { Aside } from '../ui/section.tsx';
import { UserText } from '../ui/user-text.tsx';
import logo from './logo.svg';
import classes from './shell.module.css';

const SIGN_OUT_MS = 3000;

const TABS = [
  { href: '/', label: 'Overview', pattern: /^\/(overview)?$/ },
  { href: '/zones', label: 'Zones', pattern: /^(\/orgs\/[^/]+)?\/zones/ },
  {
    href: '/orgs',
    label: 'Organisations',
    pattern: /^\/orgs(?!\/[^/]+\/zones)/,
    needsFleet: true,
  },
  { href: '/fleet', label: 'Fleet', pattern: /^\/fleet/, needsFleet: true },
  { href: '/pools', label: 'Pools', pattern: /^\/pools/, needsFleet: true },
  { href: '/audit', label: 'Audit log', pattern: /^\/audit/ },
  { href: '/webhooks', label: 'Webhooks', pattern: /^\/webhooks/, needsWholeOrg: true },
  { href: '/tokens', label: 'Tokens', pattern: /^\/tokens/ },
];

export function Header(): ReactNode {
  const { client, identity, seesFleet } = useSession();
  const [path] = useLocation();
  // Without `keepTransitions`, switching writes a <style> element.
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const otherScheme = scheme === 'dark' ? 'light' : 'dark';
  const isLimited = Boolean(identity.zones || identity.records);
  const tabs = TABS.filter(
    (tab) => (seesFleet || !tab.needsFleet) && !(isLimited && tab.needsWholeOrg),
  );
  // For any other token, its organisation's pages are the only ones.
  const place = seesFleet
    ? path
    : path.replace(/^\/orgs\/[^/]+(\/zones.*)?$/, '/zones').replace(/^\/orgs\/[^/]+/, '');

  async function leave(): Promise<void> {
    // If the server is away, the token lasts until it expires.
    if (identity.is_sign_in)
      await client.call('signOut', { retries: 0, timeoutMs: SIGN_OUT_MS }).catch(() => {});
    signOut();
  }

  return (
    <header className={classes.header}>
      <Link href="/" className={classes.brand} aria-label="Tidemark">
        <img src={logo} alt="" width={26} height={26} />
        <span>Tidemark</span>
      </Link>
      <nav aria-label="Main" className={classes.tabs}>
        {tabs.map(({ href, label, pattern }) => (
          <Link
            key={href}
            href={href}
            className={classes.link}
            aria-current={pattern.test(place) && 'page'}
          >
            {label}
          </Link>
        ))}
      </nav>
      <Aside span truncate className={classes.identity} maw="30vw" mr={8}>
        <UserText text={identity.name} />
        {identity.name !== identity.role && ` · ${identity.role}`}
      </Aside>
      <IconButton
        label={`Use the ${otherScheme} theme`}
        icon={scheme === 'dark' ? Sun : Moon}
        onClick={() => setColorScheme(otherScheme)}
      />
      <IconButton label="Sign out" icon={LogOut} onClick={leave} />
    </header>
  );
}

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  onClick(): void;
}

function IconButton({ label, icon: Icon, onClick }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="default" size="lg" aria-label={label} onClick={onClick}>
        <Icon size={17} />
      </ActionIcon>
    </Tooltip>
  );
}
