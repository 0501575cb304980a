import asc from 'assemblyscript/asc';

/** wasm/merge.ts as WASM. */
export async function compileMerger(): Promise<Uint8Array> {
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main(
    ['wasm/merge.ts', '-O3', '--noAssert', '--runtime', 'stub', '--use', 'abort=', '-o', 'merge.wasm'],
    {
      writeFile: (_name, contents) => void (binary = Uint8Array.from(contents as Uint8Array)),
    },
  );
  if (error) throw new Error(String(stderr));
  return binary;
}
