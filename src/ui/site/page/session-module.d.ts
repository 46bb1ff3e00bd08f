// What `session.rs` exports. The build makes the module.

export default function start(): Promise<unknown>;

export interface Work {
  number: number;
  order: string;
  file: Uint8Array<ArrayBuffer>;
  address: string | undefined;
  accept: string | undefined;
  is_long: boolean;
  is_urgent: boolean;
  free(): void;
}

export class Application {
  static open(folder: string | undefined): Promise<Application>;
  receive(client: number, text: string): string | undefined;
  upload(client: number, profile: number, name: string, bytes: Uint8Array): string;
  leave(client: number): void;
  update(client: number): string | undefined;
  tick(): void;
  timeout(): number | undefined;
  take_work(): Work[];
  accept(number: number, product: string): void;
  fail(number: number): void;
  take_stopped(): Uint32Array;
  is_at_rest(): boolean;
}
