// What scripts/build.mjs supplies.
declare const WHOSUP_VERSION: string;

declare module "whosup:language" {
  const phrases: Record<string, Record<string, string>>;
  export default phrases;
}
