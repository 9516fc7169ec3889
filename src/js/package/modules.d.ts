/** build.mjs puts it into the bundle, split into streams and packed with xz. */
declare module "gridpath.wasm" {
  const packed: Uint8Array;
  export default packed;
}
