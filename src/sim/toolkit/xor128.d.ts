declare module 'seedrandom/lib/xor128.js' {
  type Words = { x: number; y: number; z: number; w: number };
  export default function xor128(
    seed: string | number,
    options: { state: true | Words },
  ): { int32(): number; state(): Words };
}
