import { retryOnContextOverflow } from '../../agents/history-budget.js';
import type { Turn } from '../../agents/turn.js';
import type { Route } from '../../conversation/types.js';
import { readReply } from '../../models/read-reply.js';
import { selectCatalogEntries, takeWithinBudget } from '../../skills/search/catalog.js';
import { AssistantError } from '../../utils/errors.js';
import type { RouteChoice } from './choices.js';
import { hasSeveralClauses } from './clauses.js';
import { parseRouterReply } from './parse-router-reply.js';
import {
  annotateRepliesWithRoutes,
  appendTriggerHints,
  buildFewShotExamples,
  buildRouterPrompt,
  maxTasksPerTurn,
  type TriggerHint,
} from './router-prompt.js';

const maxSearches = 2;
const maxHints = 20;
/** The budget for earlier turns, which the router needs to interpret a follow-up message. */
const historyChars = 4000;

interface RoutingRequest {
  choices: RouteChoice[];
  /** The text of the user message. */
  request: string;
  /** Choices whose triggers matched. If set, the model may select only among them. */
  triggered?: RouteChoice[];
  /** Matched triggers that are shown to the model without restricting its selection. */
  hints?: TriggerHint[];
}

/** Routes with one model call, and up to `maxSearches` more if the catalog exceeds its budget. */
export async function routeWithModel(turn: Turn, routingRequest: RoutingRequest): Promise<Route> {
  const { choices, request, triggered } = routingRequest;
  const hints = routingRequest.hints?.slice(0, maxHints) ?? [];
  const rankOptions = await turn.getRankOptions();
  const model = await turn.resolveModel('fast');
  const source = {
    messages: annotateRepliesWithRoutes(turn.conversation.messages, choices),
    replyId: turn.replyId,
    budgetChars: historyChars + request.length,
  };
  // The whole catalog is listed whenever it fits, so that the request prefix is stable.
  const exceedsBudget = takeWithinBudget(choices).length < choices.length;
  let unlisted = triggered && exceedsBudget ? triggered : choices;
  let query = request;

  for (let searchCount = 0; ; searchCount++) {
    const ranked = await selectCatalogEntries(unlisted, query, rankOptions);
    const listed = [...new Set([...ranked, ...hints.map(({ choice }) => choice)])];
    unlisted = unlisted.filter((choice) => !listed.includes(choice));
    const examples = buildFewShotExamples(listed);
    const prompt = buildRouterPrompt({
      choices: listed,
      allowedNames: triggered?.map(({ name }) => name) ?? [
        ...listed.map(({ name }) => name),
        'none',
      ],
      unlistedCount: unlisted.length,
      exampleCount: examples.length / 2,
    });
    const { text } = await retryOnContextOverflow(turn, model, source, (messages) =>
      readReply(
        model,
        { ...prompt, messages: [...examples, ...appendTriggerHints(messages, hints)] },
        { signal: turn.signal, purpose: 'routing', trace: (event) => turn.emit(event) },
      ),
    );
    if (!text)
      throw new AssistantError(
        'endpoint-failed',
        'The model sent an empty answer when asked to choose an agent.',
      );

    const reply = parseRouterReply(text, choices, request);
    // For an undivided single clause, a small model's further names are alternatives, not tasks.
    const isSingleTask = turn.hasSmallModel && !reply.isDivided && !hasSeveralClauses(request);
    const tasks = isSingleTask ? reply.tasks.slice(0, 1) : reply.tasks;
    const skippedIds = reply.tasks.slice(tasks.length).map(({ agentId }) => agentId);
    if (skippedIds.length) {
      const text = `The router also named ${skippedIds.join(', ')}. Only the first agent runs for a single clause.`;
      turn.emit({ type: 'logged', text });
    }
    if (tasks.length > maxTasksPerTurn) {
      throw new AssistantError(
        'too-many-steps',
        `One message may use ${maxTasksPerTurn} agents in turn, and this needs more. Send it in parts.`,
      );
    }
    const canSearch = reply.searchQuery && unlisted.length > 0 && searchCount < maxSearches;
    if (tasks.length || !canSearch) return { reason: 'model', tasks };
    query = reply.searchQuery;
  }
}
