// Preloaded into each service, so that a sample measures what is kept and not what is uncollected.
process.on('SIGUSR2', () => {
  globalThis.gc();
  console.log('collected garbage');
});
