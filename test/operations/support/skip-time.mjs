// Preloaded into a service: each SIGUSR2 moves its monotonic clock on by a minute.
const realNow = performance.now.bind(performance);
let skippedMs = 0;
performance.now = () => realNow() + skippedMs;
process.on('SIGUSR2', () => {
  skippedMs += 60_000;
});
