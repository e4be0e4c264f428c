/** The page's build turns such an import into the address of a separate, hashed script. */
declare module '*?url' {
  const url: string;
  export default url;
}
