// The build puts these above the service worker.

declare const VERSION: string;
declare const FILES: string[];
