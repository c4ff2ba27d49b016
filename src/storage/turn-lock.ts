// A Web Lock per running reply distinguishes "running in another tab" from "its page closed".

const getLockName = (replyId: string) => `assistant-shell:reply:${replyId}`;

/** Undefined on pages served without TLS, and in Node before version 24. */
const getLockManager = (): LockManager | undefined => globalThis.navigator?.locks;

/** Marks the reply that this tab is running, and receives other tabs' requests to stop it. */
export class TurnLock {
  #replyId?: string;
  #releaseLock?: () => void;

  constructor(private readonly onStopRequest: () => void) {}

  acquire(replyId: string): void {
    const locks = getLockManager();
    if (!locks || replyId === this.#replyId) return;
    this.release();
    this.#replyId = replyId;
    const channel = new BroadcastChannel(getLockName(replyId));
    channel.onmessage = this.onStopRequest;
    const released = new Promise<void>((resolve) => (this.#releaseLock = resolve));
    void released.then(() => channel.close());
    // Rejects in a sandboxed frame, where other tabs cannot see the conversation either.
    locks.request(getLockName(replyId), () => released).catch(() => {});
    // A page in the back/forward cache runs nothing, so it must not keep the lock.
    globalThis.addEventListener?.('pagehide', this.release);
  }

  readonly release = (): void => {
    this.#releaseLock?.();
    this.#replyId = this.#releaseLock = undefined;
    globalThis.removeEventListener?.('pagehide', this.release);
  };
}

export async function isReplyLocked(replyId: string): Promise<boolean> {
  const isLocked = await getLockManager()
    ?.request(getLockName(replyId), { mode: 'shared', ifAvailable: true }, (lock) => !lock)
    .catch(() => false);
  return Boolean(isLocked);
}

/** Resolves once the tab that runs the reply has saved its end, or has closed. Rejects on abort. */
export async function waitForReplyLock(replyId: string, signal: AbortSignal): Promise<void> {
  await getLockManager()?.request(getLockName(replyId), { mode: 'shared', signal }, () => {});
}

export function requestReplyStop(replyId: string): void {
  const channel = new BroadcastChannel(getLockName(replyId));
  channel.postMessage('stop');
  channel.close();
}
