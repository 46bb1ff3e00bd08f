// The build makes the module.

export const TASKS_BYTES: number;
