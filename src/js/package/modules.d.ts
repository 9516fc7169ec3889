/** build.mjs puts it into the bundle, packed with xz. */
declare module "gridpath.wasm" {
  const packed: Uint8Array;
  export default packed;
}
