import * as v from 'valibot';
import { integerSchema, listSchema } from '../frame.ts';
import { addressSchema, countSchema, MAX_MEMBERS, uint32Schema, type RoomState } from './state.ts';
import { compareNumbers } from './versions.ts';

/** A newcomer, a spectator, a player and its go-between make four hops; a longer way is a loop. */
export const NO_ROUTE = 5;

const editionSchema = v.object({
  term: countSchema,
  termOwner: addressSchema,
  revision: countSchema,
  leader: addressSchema,
  members: countSchema,
  matchesStarted: countSchema,
});

/** What a peer tells each neighbour about itself, whenever it changes and never otherwise. */
export const standingSchema = v.object({
  /** Of its copy of the room; a newcomer has none. */
  edition: v.optional(editionSchema),
  /** Links between it and the leader. */
  hops: integerSchema(0, NO_ROUTE),
  /** Who reaches the leader over this very link, the sender first. */
  behind: listSchema(addressSchema, MAX_MEMBERS),
  /** The match that its packets belong to from here on. */
  match: v.optional(uint32Schema),
});

export type Edition = v.InferOutput<typeof editionSchema>;
export type Standing = v.InferOutput<typeof standingSchema>;
export type Claim = Pick<Standing, 'edition' | 'hops'>;

export function editionOf({
  term,
  termOwner,
  revision,
  leader,
  members,
  matchesStarted,
}: RoomState): Edition {
  return { term, termOwner, revision, leader, members: members.length, matchesStarted };
}

export function sameTerm(a: Edition | undefined, b: Edition | undefined): boolean {
  return a !== undefined && a.term === b?.term && a.termOwner === b.termOwner;
}

/** Between the parts of a split: the larger, then the one that played on, then the one that kept its leader. */
function outranks(a: Edition, b: Edition): boolean {
  const rank = (edition: Edition): number[] => [edition.members, edition.matchesStarted, -edition.term];
  const order = compareNumbers(rank(a), rank(b));
  return order === 0 ? a.termOwner < b.termOwner : order > 0;
}

/** Whether the peer that holds one copy of the room should take another. Sender and receiver both ask. */
export function supersedes(offered: Claim, held: Claim): boolean {
  if (!offered.edition || !held.edition) return offered.edition !== undefined;
  if (sameTerm(offered.edition, held.edition)) return offered.edition.revision > held.edition.revision;
  if (offered.hops === NO_ROUTE) return false;
  // A successor's room lacks only the lost leader. A much smaller one is a stray part, which has to wait.
  const succeeds = held.hops === NO_ROUTE && offered.edition.members >= held.edition.members - 1;
  return succeeds || outranks(offered.edition, held.edition);
}
