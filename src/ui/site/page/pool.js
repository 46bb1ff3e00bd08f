// The workers that run tasks. A search cannot be interrupted, so one that is no longer wanted loses
// its worker.

/** @typedef {{ number: number, order: string, file: Uint8Array<ArrayBuffer>, address?: string, accept?: string, isLong: boolean, isUrgent: boolean }} Task */
/** @typedef {{ worker: Worker, task?: Task }} Member */

/** Each takes much memory. A third is only for a move that would have to wait. */
const [USUAL_WORKERS, MOST_WORKERS] = [2, 3];
/** A task that has been stopped is often about to end, and a worker that has warmed up is quicker. */
const GRACE_MS = 300;

export class Pool {
  /** @type {WebAssembly.Module | undefined} */
  #module;
  /** @type {Member[]} */
  #members = [];
  /** @type {Task[]} */
  #queue = [];

  /** @param {(number: number, product: string) => void} onProduct @param {(number: number) => void} onFailure */
  constructor(onProduct, onFailure) {
    this.onProduct = onProduct;
    this.onFailure = onFailure;
  }

  /** @param {WebAssembly.Module} module */
  begin(module) {
    this.#module = module;
    this.#hire();
    this.#assign();
  }

  /** @param {Task} task */
  add(task) {
    this.#queue.push(task);
    this.#assign();
  }

  /** @param {number} number */
  stop(number) {
    this.#queue = this.#queue.filter((task) => task.number !== number);
    const isAtIt = (/** @type {Member} */ member) => member.task?.number === number;
    if (this.#members.some(isAtIt))
      setTimeout(() => this.#members.filter(isAtIt).forEach((member) => this.#dismiss(member)), GRACE_MS);
  }

  #hire() {
    /** @type {Member} */
    const member = { worker: new Worker(new URL("tasks.js", import.meta.url), { type: "module" }) };
    member.worker.postMessage({ module: this.#module });
    member.worker.onmessage = ({ data }) => {
      const { task } = member;
      if (!task) return;
      if (data.product) return this.onProduct(task.number, data.product);
      // A worker's memory never shrinks, and a job may have taken much.
      if (task.isLong || this.#members.length > USUAL_WORKERS) return this.#dismiss(member);
      member.task = undefined;
      this.#assign();
    };
    member.worker.onerror = (event) => {
      event.preventDefault();
      const { task } = member;
      this.#dismiss(member);
      if (task) this.onFailure(task.number);
    };
    this.#members.push(member);
    return member;
  }

  /** @param {Member} member */
  #dismiss(member) {
    member.worker.terminate();
    member.task = undefined;
    this.#members = this.#members.filter((other) => other !== member);
    this.#assign();
  }

  #assign() {
    while (this.#module) {
      const hasLong = this.#members.some(({ task }) => task?.isLong);
      const task =
        this.#queue.find((task) => task.isUrgent) ?? this.#queue.find((task) => !(task.isLong && hasLong));
      if (!task) return;
      const idle = this.#members.filter((member) => !member.task);
      const mayHire = this.#members.length < (task.isUrgent ? MOST_WORKERS : USUAL_WORKERS);
      // The first worker has the games' engines, so a job takes the last.
      const member = idle.at(task.isLong ? -1 : 0) ?? (mayHire && this.#hire());
      if (!member) return;
      this.#queue.splice(this.#queue.indexOf(task), 1);
      member.task = task;
      const { order, file, address, accept } = task;
      member.worker.postMessage({ order, file, address, accept }, [file.buffer]);
    }
  }
}
