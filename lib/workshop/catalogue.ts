import type { ToolBlock } from '../case/block';

const PRODUCTS = (
  'server disk snapshot bucket database cache network firewall balancer domain certificate registry cluster ' +
  'function gateway scheduler monitor dashboard vault pipeline warehouse notebook stream mailer queue archive'
).split(' ');

const ACTIONS = {
  create: 'Creates a new',
  describe: 'Shows the settings of one',
  update: 'Changes the settings of one',
  delete: 'Deletes for good one',
  restart: 'Stops and starts again one',
  resize: 'Changes the size of one',
  backup: 'Makes a backup of one',
  restore: 'Brings back from a backup one',
  metrics: 'Shows the recent load of one',
  logs: 'Shows the latest log lines of one',
};

/** The tools of a made-up cloud: every action for every product. */
export const CATALOGUE: ToolBlock[] = PRODUCTS.flatMap((product) =>
  Object.entries(ACTIONS).map(([action, does]) => ({
    id: `${product}_${action}`,
    kind: 'tool',
    group: product,
    definition: {
      name: `${product}_${action}`,
      description: `${does} ${product}.`,
      parameters: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
    },
  })),
);
