// What `tasks.rs` exports. The build makes the module.

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function run(
  order: string,
  file: Uint8Array,
  status: number | undefined,
  problem: string | undefined,
  tell: (product: string) => void,
): void;
