import {
  Assistant,
  closeMcpServers,
  configure,
  mcpTools,
  mcpToSkill,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { getToolCalls, waitForInterrupt } from '../../helpers/map-app.js';
import { startMcpServer } from '../../helpers/mcp-server.js';

afterAll(closeMcpServers);

function createSkillApp(skill, replies = []) {
  const model = scriptedModel(replies);
  return {
    model,
    assistant: new Assistant({
      model,
      agents: [new SkillAgent({ name: 'Ops', skillLoaders: [() => skill] })],
    }),
  };
}

describe('the reference server, over stdio', () => {
  const referenceServer = {
    command: process.execPath,
    args: ['node_modules/@modelcontextprotocol/server-everything/dist/index.js', 'stdio'],
  };

  it('may be configured after the skill is created, and its tool runs once approved', async () => {
    const skill = mcpToSkill({
      name: 'say',
      tool: 'echo',
      server: 'reference',
      preCondition: 'the text is polite',
      postAction: 'tell the team',
    });
    configure({ mcpServers: { reference: referenceServer } });
    const { assistant, model } = createSkillApp(skill, [
      callsTool('echo', { message: 'Hi' }),
      says('Said.'),
    ]);
    const replyPromise = assistant.send('Say hi');
    assistant.answer(true, (await waitForInterrupt(assistant)).id);
    expect(getToolCalls(await replyPromise)[0].result).toBe('Echo: Hi');
    expect(model.requests[0].system).toMatch(/the text is polite[^]*tell the team/);
  });

  it('runs a trusted tool as a command, with no model call and no approval', async () => {
    const { assistant } = createSkillApp(
      mcpToSkill({
        name: 'sum',
        tool: 'get-sum',
        server: { ...referenceServer, trust: ['get-sum'] },
      }),
    );
    expect((await assistant.send('/sum a=2 b=40')).content).toContain('42');
  });

  it("provides its tool, including the approval, to the agent's other skills", async () => {
    const echoTwiceSkill = {
      name: 'twice',
      description: 'Echoes twice.',
      allowedTools: ['echo'],
      steps: [{ tool: 'echo' }, { tool: 'echo', args: { message: '{{steps.0.result}}' } }],
    };
    const assistant = new Assistant({
      agents: [
        new SkillAgent({
          name: 'Ops',
          skills: [mcpToSkill({ name: 'all', server: referenceServer }), echoTwiceSkill],
        }),
      ],
    });
    let approvalCount = 0;
    assistant.subscribe(({ type }) => {
      if (type !== 'question-asked') return;
      approvalCount++;
      assistant.answer(true);
    });
    expect((await assistant.send('/twice Hi')).content).toBe('Echo: Echo: Hi');
    expect(approvalCount).toBe(2);
  });

  it('keeps an image out of the text for the model', async () => {
    const [tool] = await mcpTools(referenceServer, { tool: 'get-tiny-image', trust: true });
    expect(await tool.getTool().invoke({})).toContain('[image/png, not shown]');
  });
});

describe('a server over HTTP', async () => {
  const server = await startMcpServer();
  afterAll(async () => {
    await closeMcpServers();
    server.close();
  });

  it('lists every page of its tools, and requires approval even for a read-only one', async () => {
    const { assistant, model } = createSkillApp(mcpToSkill({ name: 'all', server: server.url }), [
      callsTool('layers_list'),
      says('Not run.'),
    ]);
    const replyPromise = assistant.send('List');
    assistant.answer(false, (await waitForInterrupt(assistant)).id);
    await replyPromise;
    expect(model.requests[0].tools.map(({ name }) => name)).toEqual([
      'layers_list',
      'fails',
      'hangs',
      'listSharedResources',
    ]);
    expect(server.calls).toEqual([]);
  });

  it('runs a preCondition function before a call and a postAction function after it', async () => {
    const postActionResults = [];
    const preConditionResults = ['the build is red', true];
    const skill = mcpToSkill({
      name: 'list',
      tool: 'layers.list',
      server: server.url,
      trust: true,
      preCondition: () => preConditionResults.shift(),
      postAction: (result) => postActionResults.push(result),
    });
    const { assistant } = createSkillApp(skill);
    expect((await assistant.send('/list')).content).toContain('the build is red');
    expect([server.calls, postActionResults]).toEqual([[], []]);
    await assistant.send('/list');
    expect([server.calls, postActionResults]).toEqual([['layers.list'], ['roads, rivers']]);
  });

  it("gives the model a tool's error, and the server a cancellation", async () => {
    const { assistant } = createSkillApp(
      mcpToSkill({ name: 'all', server: server.url, trust: true }),
      [callsTool('fails'), callsTool('hangs')],
    );
    const replyPromise = assistant.send('Go');
    await expect.poll(() => server.calls, { timeout: 10_000 }).toContain('hangs');
    assistant.stop();
    expect(getToolCalls(await replyPromise)[0].result).toBe('Error: The disk is full');
    await expect.poll(() => server.calls, { timeout: 10_000 }).toContain('cancelled');
  });

  it('reconnects when the server has lost the session', async () => {
    const [tool] = await mcpTools(server.url, { tool: 'layers.list', trust: true });
    server.sessions.clear();
    expect(await tool.getTool().invoke({})).toBe('roads, rivers');
  });

  it.each([
    [{ server: 'referense' }, 'Did you mean "reference"?'],
    [{ server: server.url, tool: 'fail' }, 'Did you mean "fails"?'],
    [
      { server: { command: 'no-such-program' } },
      'Could not connect to the MCP server no-such-program',
    ],
  ])('reports the cause for the invalid options %j', async (options, cause) => {
    configure({ mcpServers: { reference: server.url } });
    expect(
      (await createSkillApp(mcpToSkill({ name: 'x', ...options })).assistant.send('Go')).error,
    ).toContain(cause);
  });
});
