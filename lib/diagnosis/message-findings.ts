// Parts of a request that the chat template never prints.
import { fix, inRequest } from './change';
import { finding, offered, type Check } from './examination';

const MEANT_ROLES = new Map(
  Object.entries({
    developer: 'system',
    human: 'user',
    ai: 'assistant',
    model: 'assistant',
    bot: 'assistant',
    function: 'tool',
  }).concat(['system', 'user', 'assistant', 'tool'].map((role) => [role, role])),
);

export const checkRendering: Check = (exam) => {
  const { blocks, body, plan, kinship, messages } = exam;
  if (kinship === 'foreign') return [];
  const dropped = new Set(plan.decisions.filter(({ reason }) => reason === 'not_rendered').map(({ id }) => id));
  const firstParts = blocks.filter(({ id, path, start }) => dropped.has(id) && path[0] === 'messages' && start === 0);
  const severity = kinship === 'ours' ? 'error' : 'warning';
  const found = firstParts.map(({ id: block, whole: { label: role, path, text } }) => {
    const meant = MEANT_ROLES.get(role.trim().toLowerCase()) ?? 'user';
    return finding(
      'message_not_rendered',
      severity,
      { cause: role === 'developer' ? role : 'role', role },
      {
        block,
        cost: exam.count(text),
        fixes: [fix('rename_role', 'request', [inRequest([...path, 'role'], meant)], { role: meant })],
      },
    );
  });
  if (typeof body.system === 'string' && body.system.trim()) {
    const edits = [
      inRequest(['system']),
      inRequest(['messages'], [{ role: 'system', content: body.system }, ...messages]),
    ];
    found.push(
      finding(
        'message_not_rendered',
        severity,
        { cause: 'field', role: 'system' },
        { cost: exam.count(body.system), fixes: offered(fix('move_system', 'request', edits)) },
      ),
    );
  }
  if (
    Array.isArray(body.documents) &&
    body.documents.length > 0 &&
    !body.chat_template &&
    !exam.planned.counter.format.mentions?.(/\bdocuments\b/)
  )
    found.push(
      finding(
        'message_not_rendered',
        severity,
        { cause: 'field', role: 'documents' },
        { cost: exam.count(JSON.stringify(body.documents)) },
      ),
    );
  return found;
};
