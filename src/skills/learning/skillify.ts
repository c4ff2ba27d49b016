import { isRecord } from '../../utils/json.js';
import { validateActions, hasFailed, type Action } from '../action.js';
import { inferSteps } from './infer-steps.js';
import { loopToolNames, type Skill } from '../skill.js';
import { tokenizeWords } from '../../utils/words.js';

/** The actions of one task or conversation, oldest first. A run that did not succeed is ignored. */
export type ActionRun = readonly Action[] | { actions: readonly Action[]; success?: boolean };

export interface PatternOptions {
  /** The minimum number of occurrences of a sequence. Defaults to 5. */
  minOccurrences?: number;
  /** The minimum number of steps in a sequence. Defaults to 3. */
  minSteps?: number;
  /** Defaults to 8. */
  maxProposals?: number;
  /**
   * The tools to exclude from sequences. Defaults to `think` and the agent loop's built-in tools.
   */
  ignoreTools?: readonly string[];
}

export interface SkillProposal {
  skill: Skill;
  occurrences: number;
}

const maxSequenceLength = 12;
const defaultIgnoredTools = ['think', ...loopToolNames];

/** Consecutive calls to one tool. */
type CallGroup = Action[];

/**
 * Splits `actions` into successful segments. A failure ends a segment unless the same tool is
 * retried.
 */
export function splitAtFailures(
  actions: readonly Action[],
  ignoreTools: readonly string[] = defaultIgnoredTools,
): CallGroup[][] {
  const relevantActions = validateActions(actions).filter(
    ({ name }) => !ignoreTools.includes(name),
  );
  const segments: CallGroup[][] = [[]];
  for (const [index, action] of relevantActions.entries()) {
    const segment = segments.at(-1) ?? [];
    const lastGroup = segment.at(-1);
    if (action.failed) {
      if (relevantActions[index + 1]?.name !== action.name) segments.push([]);
    } else if (lastGroup?.[0]?.name === action.name) {
      lastGroup.push(action);
    } else {
      segment.push([action]);
    }
  }
  return segments;
}

/** The position at which an occurrence of a sequence starts. */
interface SequenceStart {
  segment: CallGroup[];
  index: number;
}

function groupByToolAtOffset(starts: SequenceStart[], offset: number): SequenceStart[][] {
  const startsByTool = new Map<string, SequenceStart[]>();
  for (const start of starts) {
    const toolName = start.segment[start.index + offset]?.[0]?.name;
    if (!toolName) continue;
    const group = startsByTool.get(toolName) ?? [];
    group.push(start);
    startsByTool.set(toolName, group);
  }
  return [...startsByTool.values()];
}

function takeNonOverlapping(starts: SequenceStart[], length: number): CallGroup[][] {
  const occurrences: CallGroup[][] = [];
  let previous: SequenceStart | undefined;
  for (const start of starts) {
    if (previous?.segment === start.segment && start.index < previous.index + length) continue;
    occurrences.push(start.segment.slice(start.index, start.index + length));
    previous = start;
  }
  return occurrences;
}

/**
 * Returns the non-overlapping occurrences of each frequent tool sequence. Sequences are extended
 * one tool at a time, and infrequent ones are pruned at each length.
 */
function findFrequentSequences(segments: CallGroup[][], minOccurrences: number): CallGroup[][][] {
  const sequences: CallGroup[][][] = [];
  let frontier = [segments.flatMap((segment) => segment.map((_, index) => ({ segment, index })))];
  for (let length = 1; length <= maxSequenceLength && frontier.length; length++) {
    frontier = frontier
      .flatMap((starts) => groupByToolAtOffset(starts, length - 1))
      .filter((starts) => starts.length >= minOccurrences);
    for (const starts of frontier) sequences.push(takeNonOverlapping(starts, length));
  }
  return sequences;
}

/** An error result in a successful run may be valid, but not if most occurrences have one. */
function isMostlySuccessful(occurrences: CallGroup[][]): boolean {
  const successful = occurrences.filter((groups) =>
    groups.every((group) => !group.every(hasFailed)),
  );
  return successful.length > occurrences.length / 2;
}

/** Creates a skill that reproduces each of `occurrences`. `request` is the user's message. */
export function createSkillFromOccurrences(occurrences: CallGroup[][], request?: string): Skill {
  // If a tool's call count varies between occurrences, the earlier calls count as retries.
  const hasConstantLength = occurrences[0]?.map(({ length }, index) =>
    occurrences.every((groups) => groups[index]?.length === length),
  );
  const samples = occurrences.map((groups) =>
    groups.flatMap((group, index) => (hasConstantLength?.[index] ? group : group.slice(-1))),
  );
  const { steps, inputs } = inferSteps(samples, request);
  const tools = steps.map(({ tool = '' }) => tool);
  const outerTools = [...new Set([tools[0], tools.at(-1)])].join(' and ');
  return {
    name: tokenizeWords(outerTools.replace(/([a-z])([A-Z])/g, '$1 $2'))
      .join('-')
      .slice(0, 64),
    description: `Runs ${tools.join(', then ')}.`,
    instructions: 'Follow the steps in order. Ask for any input that the request does not give.',
    allowedTools: [...new Set(tools)],
    steps,
    ...(inputs && { inputs }),
  };
}

/**
 * Proposes a skill for each tool sequence that succeeded repeatedly in `history`. Proposals that
 * cover the most calls come first.
 *
 * @throws `TypeError` if an action has no `name`.
 */
export function generateSkillFromPattern(
  history: readonly ActionRun[] | readonly Action[],
  { minOccurrences = 5, minSteps = 3, maxProposals = 8, ignoreTools }: PatternOptions = {},
): SkillProposal[] {
  const isRun = (item: unknown) => Array.isArray(item) || (isRecord(item) && 'actions' in item);
  const runs = (history.every(isRun) ? history : [history]) as readonly ActionRun[];
  const segments = runs.flatMap((run) => {
    if (!('actions' in run)) return splitAtFailures(run, ignoreTools);
    return run.success === false ? [] : splitAtFailures(run.actions, ignoreTools);
  });

  const getSequenceLength = (occurrences: CallGroup[][]) => occurrences[0]?.length ?? 0;
  const candidates = findFrequentSequences(segments, minOccurrences)
    .filter(
      (occurrences) =>
        getSequenceLength(occurrences) >= minSteps && isMostlySuccessful(occurrences),
    )
    .sort(
      (a, b) =>
        b.length * getSequenceLength(b) - a.length * getSequenceLength(a) || b.length - a.length,
    );

  // Skips subsequences and rotations of a sequence that is already proposed.
  const coveredGroups = new Set<CallGroup>();
  const proposals: SkillProposal[] = [];
  for (const occurrences of candidates) {
    if (proposals.length >= maxProposals) break;
    const uncovered = occurrences.filter((groups) =>
      groups.some((group) => !coveredGroups.has(group)),
    );
    if (uncovered.length < minOccurrences) continue;
    for (const group of occurrences.flat()) coveredGroups.add(group);
    const skill = createSkillFromOccurrences(occurrences);
    if (proposals.some((earlier) => earlier.skill.name === skill.name))
      skill.name += `-${proposals.length + 1}`;
    proposals.push({ skill, occurrences: occurrences.length });
  }
  return proposals;
}
