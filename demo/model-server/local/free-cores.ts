import { cpus } from 'node:os';

function sampleCpuUsage() {
  const cores = cpus();
  const { user, system } = process.cpuUsage();
  const busyMs = cores.reduce((sum, { times }) => sum + times.user + times.sys + times.nice, 0);
  return {
    timeMs: performance.now(),
    cores: cores.length,
    othersMs: busyMs - (user + system) / 1000,
  };
}

/**
 * Calls `listener` twice a second with the number of idle cores. llama.cpp's threads spin while
 * they wait for one another, so one thread too many is far slower than one too few.
 */
export function watchFreeCores(listener: (count: number) => void) {
  let last = sampleCpuUsage();
  setInterval(() => {
    const now = sampleCpuUsage();
    listener(Math.round(now.cores - (now.othersMs - last.othersMs) / (now.timeMs - last.timeMs)));
    last = now;
  }, 500).unref();
}
