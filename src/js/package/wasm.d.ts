/** build.mjs puts it into the bundle, deflated. */
declare module "gridpath.wasm" {
  const deflated: Uint8Array;
  export default deflated;
}
