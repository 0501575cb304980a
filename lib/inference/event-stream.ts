/** Chunks as a server would stream them, so that a reply made in the browser is read like any other. */
export function eventStream(chunks: AsyncGenerator<object>): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { value, done } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(`data: ${JSON.stringify(value)}\n\n`));
    },
    cancel: () => void chunks.return(undefined),
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}
