// What `tasks.rs` exports. The build makes the module.

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function run(order: string, file: Uint8Array, tell: (product: string) => void): void;
