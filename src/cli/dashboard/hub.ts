import type { WebSocket } from 'ws';
import { formatCount } from '../../utils/text.js';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { isRecord, parseJson } from '../../utils/json.js';
import type { ArcOptions } from '../../node/config/resolve-config.js';
import { LiveLibrary } from '../../node/live-library.js';
import { removeSkill, restoreSkill } from '../../node/manage.js';
import { toSkillData, loadSkillDetails } from '../skill-data.js';
import type { ServerMessage } from './protocol.js';

const encodeMessage = (message: ServerMessage) => JSON.stringify(message);

/** Handles the requests of authenticated clients and broadcasts each library change. */
export class DashboardHub {
  /** Each client, with the name of the skill that it shows. */
  readonly #clients = new Map<WebSocket, string>();
  readonly #library: LiveLibrary;
  #snapshot = '';

  constructor(private readonly options: ArcOptions) {
    this.#library = new LiveLibrary(options, () => this.#broadcast());
    this.#broadcast();
  }

  addClient(client: WebSocket): void {
    this.#clients.set(client, '');
    client.on('close', () => this.#clients.delete(client));
    client.on('message', async (data) => {
      const text = await this.#handleMessage(client, parseJson(String(data))).catch(
        getErrorMessage,
      );
      if (text) client.send(encodeMessage({ type: 'notice', text }));
    });
    client.send(this.#snapshot);
  }

  close(): Promise<void> {
    return this.#library.close();
  }

  /** Resolves to the notice for the client, if there is one. */
  async #handleMessage(client: WebSocket, message: unknown): Promise<string | void> {
    const { type, name } = isRecord(message) ? message : { type: '', name: '' };
    if (type === 'reload') return this.#reload();
    if (typeof name === 'string') {
      switch (type) {
        case 'select':
          this.#clients.set(client, name);
          return this.#sendDetails(client);
        case 'remove':
          return this.#removeSkill(name);
        case 'restore':
          return this.#restoreSkill(name);
      }
    }
    throw new AssistantError('bad-command', `Invalid dashboard message of type "${type}".`);
  }

  #reload(): string {
    const configError = this.#library.reload();
    if (configError) return `Reload failed, so the previous skills are shown. ${configError}`;
    const { skills, problems } = this.#library.current;
    const summary = `Reloaded ${formatCount(skills.length, 'skill')} from disk.`;
    if (!problems.length) return summary;
    return `${summary} ${formatCount(problems.length, 'file')} could not be read.`;
  }

  async #removeSkill(name: string): Promise<string> {
    await removeSkill(name, this.options);
    this.#library.reload();
    return `Removed ${name}. Its file stays on disk.`;
  }

  async #restoreSkill(name: string): Promise<string> {
    const path = await restoreSkill(name, this.options);
    this.#library.reload();
    const { problems, clashes } = this.#library.current;
    const problem = problems.find((entry) => entry.path === path);
    if (problem) return `Restored ${name}, but its file is invalid: ${problem.reason}`;
    const clash = clashes.find(({ hidden }) => hidden === path);
    return clash ? `Restored ${name}, but ${clash.used} hides it.` : `Restored ${name}.`;
  }

  async #sendDetails(client: WebSocket) {
    const skill = this.#library.current.skills.find(
      ({ name }) => name === this.#clients.get(client),
    );
    if (skill)
      client.send(encodeMessage({ type: 'details', skill: await loadSkillDetails(skill) }));
  }

  #broadcast() {
    const { skills, removed, clashes, problems } = this.#library.current;
    const previousSnapshot = this.#snapshot;
    this.#snapshot = encodeMessage({
      type: 'snapshot',
      skills: skills.map(toSkillData),
      removed: removed.map(toSkillData),
      clashes,
      problems,
    });
    for (const client of this.#clients.keys()) {
      if (this.#snapshot !== previousSnapshot) client.send(this.#snapshot);
      void this.#sendDetails(client);
    }
  }
}
