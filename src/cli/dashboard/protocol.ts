import type { NameClash } from '../../node/disk/find-skills.js';
import type { Problem } from '../../node/disk/walk.js';
import type { SkillData, SkillDetails } from '../skill-data.js';

export interface Snapshot {
  skills: SkillData[];
  removed: SkillData[];
  clashes: NameClash[];
  problems: Problem[];
}

export type ClientMessage =
  | { type: 'reload' }
  | { type: 'remove' | 'restore'; name: string }
  /** Subscribes to a skill's details. */
  | { type: 'select'; name: string };

export type ServerMessage =
  | ({ type: 'snapshot' } & Snapshot)
  | { type: 'details'; skill: SkillDetails }
  /** The result of a request from this client. */
  | { type: 'notice'; text: string };

/** The WebSocket close code for an invalid token. The client should not reconnect. */
export const invalidTokenCloseCode = 4401;
