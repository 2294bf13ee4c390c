// The published types are for an older version, which had neither sizes nor `dispose`.
declare module "heic-decode" {
  interface Size {
    width: number;
    height: number;
  }
  export interface Undecoded extends Size {
    decode(): Promise<Size & { data: Uint8ClampedArray }>;
  }
  const heic: { all(input: { buffer: Uint8Array }): Promise<Undecoded[] & { dispose(): void }> };
  export default heic;
}
