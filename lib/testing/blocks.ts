export const words = (count, word = 'word') => Array(count).fill(word).join(' ');
export const doc = (id, text, fields = {}) => ({ id, kind: 'document', text, ...fields });
export const tool = (name, description, fields = {}) => ({
  id: name,
  kind: 'tool',
  definition: { name, description },
  ...fields,
});

export const turn = (id, question = words(20), fields = {}) => ({
  id,
  kind: 'history',
  messages: [
    { role: 'user', content: question },
    { role: 'assistant', content: 'Yes.' },
  ],
  ...fields,
});

/** `t1`, `t2` and so on, oldest first. */
export const turns = (count, fields) =>
  Array.from({ length: count }, (_, index) => turn(`t${index + 1}`, words(20), fields));
