// The tables that this browser has opened. The service lists none: a key opens its own table and tells of no other.
import { recall, remember } from "../client/memory";
import type { Role } from "../client/protocol.gen";
import { BASE } from "./api";

export interface KnownTable {
  key: string;
  name: string;
  role: Role;
}

const STORED = `tables.${BASE}`;

export function knownTables(): KnownTable[] {
  try {
    return (JSON.parse(recall(STORED) ?? "[]") as KnownTable[]).filter(({ key, name }) => key && name);
  } catch {
    return [];
  }
}

function without(key: string): KnownTable[] {
  return knownTables().filter((table) => table.key !== key);
}

export function rememberTable(table: KnownTable): void {
  const tables = JSON.stringify([...without(table.key), table].sort((a, b) => a.name.localeCompare(b.name)));
  if (tables !== recall(STORED)) remember(STORED, tables);
}

export function forgetTable(key: string): void {
  remember(STORED, JSON.stringify(without(key)));
}

export const linkTo = (key: string): string => `${BASE}#${new URLSearchParams({ key })}`;
