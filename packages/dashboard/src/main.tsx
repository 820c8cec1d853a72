import './no-eval.ts';
import '@mantine/core/styles.css';
import './theme.css';
import { createTheme, MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { acceptSignInLinks, followOtherTabs } from './session/token.ts';
import { keepFocus } from './shell/focus.ts';
import { keepScrollPositions } from './shell/scroll.ts';

// The Content-Security-Policy forbids <style> elements. Mantine writes them for its variables,
// which are in theme.css instead, for its global classes, and to lock scrolling behind a dialog.
const theme = createTheme({
  respectReducedMotion: true,
  defaultRadius: 'md',
  components: {
    Anchor: { defaultProps: { inherit: true } },
    Checkbox: { defaultProps: { radius: 'sm' } },
    InputWrapper: { defaultProps: { withAsterisk: false } },
    Modal: {
      defaultProps: {
        size: 'lg',
        padding: 'lg',
        lockScroll: false,
        // Its <header> would count as a second banner of the page.
        attributes: { header: { role: 'none' } },
        overlayProps: { backgroundOpacity: 0.45 },
        closeButtonProps: { 'aria-label': 'Close' },
      },
    },
  },
});

acceptSignInLinks();
followOtherTabs();
keepScrollPositions();

const root = document.getElementById('root');
if (root === null) throw new Error('The page has no #root element');
keepFocus(root);
createRoot(root).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      defaultColorScheme="auto"
      withCssVariables={false}
      withGlobalClasses={false}
    >
      <App />
    </MantineProvider>
  </StrictMode>,
);
