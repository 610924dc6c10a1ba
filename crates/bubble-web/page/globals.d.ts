// The constants that bundle.mjs defines.

declare const WORKER_SOURCE: string;
declare const GZIPPED_SCRIPT: string;

declare module "*.txt" {
  const text: string;
  export default text;
}
