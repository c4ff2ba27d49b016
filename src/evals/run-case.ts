import type { Assistant } from '../composition/assistant.js';
import { getErrorMessage } from '../utils/errors.js';
import type { AssistantEvent } from '../conversation/events.js';
import type { AssistantMessage, Interrupt } from '../conversation/types.js';
import { toJson } from '../utils/json.js';
import { loopToolNames } from '../skills/skill.js';
import { toArray, type Case, type CaseTurn } from './case-file.js';
import {
  getExpectedCalls,
  checkExpectations,
  type Failure,
  type ObservedTurn,
} from './assertions.js';

/** One run of a case. */
export interface CaseRun {
  passed: boolean;
  failures: Failure[];
  turns: ObservedTurn[];
  /** The assistant's developer warnings, such as a skill that lists an unknown tool. */
  problems: string[];
  modelCalls: number;
  /** Absent when the endpoint reports no usage. */
  inputTokens?: number;
  outputTokens?: number;
  durationMs: number;
}

/**
 * Converts a case's answer to the interrupt's type. YAML parses `yes` and `no` as strings; `yes`
 * submits a form unchanged.
 */
function coerceAnswer({ type, values }: Interrupt, answer: unknown): unknown {
  if (type === 'form' && /^(yes|true)$/i.test(String(answer))) return values ?? {};
  const isDecision = ['boolean-choice', 'form', 'map-pick'].includes(type);
  if (isDecision && /^(yes|no)$/i.test(String(answer))) return /yes/i.test(String(answer));
  const isText = type === 'text-input' || type === 'single-select';
  return isText && typeof answer === 'number' ? String(answer) : answer;
}

function observeTurn(
  turn: CaseTurn,
  reply: AssistantMessage,
  events: AssistantEvent[],
): ObservedTurn {
  const startedCallIds = new Set(
    events.flatMap((event) => (event.type === 'tool-start' ? event.callId : [])),
  );
  const mentionedTools = [
    ...getExpectedCalls(turn.expect).map(({ tool }) => tool),
    ...toArray(turn.expect.never),
  ];
  const runs = reply.runs ?? [];
  const rootRuns = runs.filter(({ parentId }) => !parentId);
  return {
    request: turn.request,
    agents: rootRuns.map(({ agentId }) => agentId),
    skills: rootRuns.flatMap(({ skill }) => skill?.name ?? []),
    calls: runs
      .flatMap(({ steps }) => steps.flatMap(({ calls }) => calls))
      .filter(({ name }) => mentionedTools.includes(name) || !loopToolNames.includes(name))
      .map(({ id, name, args, editedArgs, status, result }) => ({
        tool: name,
        args: editedArgs ?? args,
        status,
        result,
        ran: startedCallIds.has(id),
      })),
    answer: reply.content ?? '',
    modelCalls: events.filter(({ type }) => type === 'model-request').length,
  };
}

/**
 * Sends one request and answers its interrupts. `fatalFailure` is set if the turn did not complete.
 */
async function runTurn(assistant: Assistant, turn: CaseTurn, remainingMs: number) {
  const events: AssistantEvent[] = [];
  const answers = [...turn.answers];
  let fatalFailure: Omit<Failure, 'turn'> | undefined;
  const abortTurn = (check: string, expected: string, actual: string) => {
    fatalFailure ??= { check, expected: [expected], actual: [actual] };
    assistant.stop();
  };
  const handleInterruptEvent = (event: AssistantEvent) => {
    if (event.type === 'question-refused') abortTurn('answers', 'a valid answer', event.error);
    if (event.type !== 'question-asked') return;
    const { interrupt } = event;
    if (answers.length)
      return void assistant.answer(coerceAnswer(interrupt, answers.shift()), interrupt.id);
    const { type, message = '', tool } = interrupt;
    abortTurn('answers', 'no further question', `${type}: ${message} ${toJson(tool) ?? ''}`);
  };
  const unsubscribe = assistant.subscribe((event) => {
    events.push(event);
    if (event.type === 'question-asked' || event.type === 'question-refused')
      queueMicrotask(() => handleInterruptEvent(event));
  });
  const timer = setTimeout(
    () => abortTurn('timeout', 'an answer in time', 'none yet'),
    remainingMs,
  );
  const reply = await assistant.send(turn.request).catch((error: unknown): AssistantMessage => ({
    id: '',
    role: 'assistant',
    error: getErrorMessage(error),
  }));
  clearTimeout(timer);
  unsubscribe();

  if (reply.error)
    fatalFailure ??= { check: 'error', expected: ['an answer'], actual: [reply.error] };
  return { reply, events, fatalFailure, unusedAnswers: answers };
}

/** Runs a case's turns in order, and stops at the first one that does not complete. */
export async function runCase(
  { turns }: Case,
  assistant: Assistant,
  timeoutMs: number,
): Promise<CaseRun> {
  const run: CaseRun = {
    passed: false,
    failures: [],
    turns: [],
    problems: [],
    modelCalls: 0,
    durationMs: 0,
  };
  const sources: unknown[] = [];
  for (const [index, turn] of turns.entries()) {
    const startedAt = performance.now();
    const { reply, events, fatalFailure, unusedAnswers } = await runTurn(
      assistant,
      turn,
      timeoutMs - run.durationMs,
    );
    run.durationMs += Math.round(performance.now() - startedAt);

    const observed = observeTurn(turn, reply, events);
    run.turns.push(observed);
    run.modelCalls += observed.modelCalls;
    sources.push(turn.request, ...turn.answers);
    for (const event of events) {
      // The result of a rejected call repeats the model's own arguments, so it is not a source.
      if (event.type === 'tool-end' && event.durationMs !== undefined)
        sources.push(
          event.result,
          ...(event.resources ?? []).map(({ description }) => description),
        );
      if (event.type === 'problem') run.problems.push(event.error.message);
      if (event.type !== 'model-reply' || !event.usage) continue;
      run.inputTokens = (run.inputTokens ?? 0) + event.usage.inputTokens;
      run.outputTokens = (run.outputTokens ?? 0) + event.usage.outputTokens;
    }

    const failures = fatalFailure
      ? [fatalFailure]
      : checkExpectations(turn.expect, observed, sources);
    if (!fatalFailure && unusedAnswers.length) {
      const expected = unusedAnswers.map((answer) => `a question to answer with ${toJson(answer)}`);
      failures.push({ check: 'answers', expected, actual: ['(none)'] });
    }
    run.failures.push(...failures.map((failure) => ({ ...failure, turn: index + 1 })));
    if (fatalFailure) break;
  }
  return { ...run, passed: !run.failures.length };
}
