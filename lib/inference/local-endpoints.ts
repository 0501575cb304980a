/** These two answer inside the browser. The colon keeps them apart from the names of the server's endpoints. */
export const REPLAY_ENDPOINT = ':replay';
export const BROWSER_ENDPOINT = ':browser';

export const isLocalEndpoint = (name: string): boolean => name.startsWith(':');
