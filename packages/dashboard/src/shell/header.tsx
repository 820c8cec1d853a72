import { ActionIcon, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { LogOut, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useSession } from '../session/session.ts';
import { signOut } from '../session/token.ts';
import { UserText } from '../ui/user-text.tsx';
import logo from './logo.svg';
import classes from './shell.module.css';

export function Header(): ReactNode {
  const { identity } = useSession();
  const [path] = useLocation();
  // Without `keepTransitions`, switching writes a <style> element.
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const otherScheme = scheme === 'dark' ? 'light' : 'dark';
  const isFleet = path === '/fleet';

  return (
    <header className={classes.header}>
      <Link href="/" className={classes.brand} aria-label="Tidemark">
        <img src={logo} alt="" width={26} height={26} />
        <span>Tidemark</span>
      </Link>
      <nav aria-label="Main" className={classes.tabs}>
        <Link href="/" className={classes.link} aria-current={!isFleet}>
          Zones
        </Link>
        {identity.role === 'operator' && (
          <Link href="/fleet" className={classes.link} aria-current={isFleet}>
            Fleet
          </Link>
        )}
      </nav>
      <span className={classes.identity}>
        <UserText text={identity.name} />
        {identity.name !== identity.role && ` · ${identity.role}`}
      </span>
      <IconButton
        label={`Use the ${otherScheme} theme`}
        onClick={() => setColorScheme(otherScheme)}
      >
        {scheme === 'dark' ? <Sun size={17} /> : <Moon size={17} />}
      </IconButton>
      <IconButton label="Sign out" onClick={() => signOut()}>
        <LogOut size={17} />
      </IconButton>
    </header>
  );
}

interface IconButtonProps {
  label: string;
  onClick(): void;
  children: ReactNode;
}

function IconButton({ label, onClick, children }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="default" size="lg" aria-label={label} onClick={onClick}>
        {children}
      </ActionIcon>
    </Tooltip>
  );
}
