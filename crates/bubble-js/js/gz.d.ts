// esbuild's `binary` loader imports a file as its bytes.
declare module "*.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
