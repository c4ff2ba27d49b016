import type { ReactiveController, ReactiveControllerHost } from 'lit';
import {
  invalidTokenCloseCode,
  type ClientMessage,
  type ServerMessage,
} from '../../src/cli/dashboard/protocol.js';

const minReconnectDelayMs = 250;
const maxReconnectDelayMs = 3000;

/** The WebSocket to `arc dashboard`. It reconnects with exponential backoff while its host is connected. */
export class ConnectionController implements ReactiveController {
  status: 'connecting' | 'live' | 'offline' | 'unauthorized' = 'connecting';
  #socket?: WebSocket;
  #reconnectTimer?: number;
  #reconnectDelayMs = minReconnectDelayMs;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly onMessage: (message: ServerMessage) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#connect();
    addEventListener('hashchange', this.#connect);
  }

  hostDisconnected(): void {
    removeEventListener('hashchange', this.#connect);
    this.#disconnect();
  }

  send(message: ClientMessage): void {
    if (this.status === 'live') this.#socket?.send(JSON.stringify(message));
  }

  readonly #connect = () => {
    this.#disconnect();
    const token = encodeURIComponent(location.hash.slice(1));
    const socket = new WebSocket(`ws://${location.host}/?token=${token}`);
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      this.#reconnectDelayMs = minReconnectDelayMs;
      this.#setStatus('live');
      this.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      this.#setStatus(code === invalidTokenCloseCode ? 'unauthorized' : 'offline');
      if (code !== invalidTokenCloseCode)
        this.#reconnectTimer = window.setTimeout(this.#connect, this.#reconnectDelayMs);
      this.#reconnectDelayMs = Math.min(this.#reconnectDelayMs * 2, maxReconnectDelayMs);
    };
  };

  #disconnect() {
    clearTimeout(this.#reconnectTimer);
    if (!this.#socket) return;
    this.#socket.onclose = null;
    this.#socket.close();
    if (this.status === 'live') this.#setStatus('connecting');
  }

  #setStatus(status: ConnectionController['status']) {
    this.status = status;
    this.host.requestUpdate();
  }
}
